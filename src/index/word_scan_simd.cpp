#include <bit>

#include "index/word_scan.h"

#define HWY_TARGET_INCLUDE "index/word_scan_simd.cpp"
// clang-format off
#include "base/simd.h"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace lode::index::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

size_t classify_bytes(const char* bytes, size_t count, ByteClasses* classes) {
  const hn::CappedTag<int8_t, 64> d;
  const auto bits_of = [d](auto mask) HWY_ATTR {
    uint64_t bits = 0;
    hn::StoreMaskBits(d, mask, reinterpret_cast<uint8_t*>(&bits));
    return bits;
  };
  const auto between = [d](auto lanes, char low, char high) HWY_ATTR {
    return hn::And(hn::Gt(lanes, hn::Set(d, low - 1)), hn::Lt(lanes, hn::Set(d, high + 1)));
  };
  size_t line_feeds = 0;
  for (size_t group = 0; group < count; ++group) {
    ByteClasses found{};
    for (size_t at = 0; at < 64; at += hn::Lanes(d)) {
      const auto lanes = hn::LoadU(d, reinterpret_cast<const int8_t*>(bytes + 64 * group + at));
      const auto letter = between(hn::Or(lanes, hn::Set(d, 0x20)), 'a', 'z');
      const auto word = hn::Or(hn::Or(letter, between(lanes, '0', '9')), hn::Eq(lanes, hn::Set(d, '_')));
      found.word |= bits_of(word) << at;
      found.punctuation |= bits_of(hn::AndNot(word, between(lanes, '!', '~'))) << at;
      found.wide |= bits_of(hn::Lt(lanes, hn::Zero(d))) << at;
      line_feeds += hn::CountTrue(d, hn::Eq(lanes, hn::Set(d, '\n')));
    }
    classes[group] = found;
  }
  return line_feeds;
}

size_t list_bits(const ByteClasses* classes, size_t count, uint64_t ByteClasses::* mask, uint32_t* offsets) {
  uint32_t* out = offsets;
  for (uint32_t group = 0; group < count; ++group) {
    uint64_t bits = classes[group].*mask;
    uint32_t* const end = out + std::popcount(bits);
    // A fixed run, whatever the count, leaves the branch below easy to predict.
    do {
#pragma GCC unroll 16
      for (int i = 0; i < 16; ++i, bits &= bits - 1) *out++ = 64 * group + std::countr_zero(bits);
    } while (out < end);
    out = end;
  }
  return out - offsets;
}

}  // namespace lode::index::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lode::index {

size_t classify_bytes(const char* bytes, size_t count, ByteClasses* classes) {
  return LODE_DISPATCH(classify_bytes)(bytes, count, classes);
}

size_t list_bits(const ByteClasses* classes, size_t count, uint64_t ByteClasses::* mask, uint32_t* offsets) {
  return LODE_DISPATCH(list_bits)(classes, count, mask, offsets);
}

}  // namespace lode::index
#endif
