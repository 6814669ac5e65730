#include <algorithm>
#include <bit>
#include <cstring>

#include "index/code_lines.h"

#define HWY_TARGET_INCLUDE "index/code_lines_simd.cpp"
// clang-format off
#include "base/simd.h"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace lode::index::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

uint32_t count_code_lines(std::string_view lines, std::span<const text::Span> spans) {
  const hn::CappedTag<uint8_t, 64> d;
  const auto bits_of = [d](auto mask) HWY_ATTR {
    uint64_t bits = 0;
    hn::StoreMaskBits(d, mask, reinterpret_cast<uint8_t*>(&bits));
    return bits;
  };
  uint32_t count = 0;
  bool has_code = false;  // in the line that has yet to end
  auto span = spans.begin();
  char last[64] = {};
  for (size_t begin = 0; begin < lines.size(); begin += 64) {
    const char* bytes = lines.data() + begin;
    if (const size_t left = lines.size() - begin; left < 64) {
      std::memcpy(last, bytes, left);
      bytes = last;
    }
    uint64_t ends = 0, code = 0;
    for (size_t at = 0; at < 64; at += hn::Lanes(d)) {
      const auto lanes = hn::LoadU(d, reinterpret_cast<const uint8_t*>(bytes + at));
      ends |= bits_of(hn::Eq(lanes, hn::Set(d, '\n'))) << at;
      code |= bits_of(hn::Gt(lanes, hn::Set(d, ' '))) << at;
    }
    for (; span != spans.end() && span->begin < begin + 64; ++span) {
      const size_t from = std::max<size_t>(span->begin, begin) - begin;
      const size_t to = std::min<size_t>(span->end - begin, 64);
      if (span->region == text::Region::Comment) code &= ~(~uint64_t{0} >> (64 - (to - from)) << from);
      if (span->end > begin + 64) break;
    }
    // In this sum, a bit of code carries as far as the end of its line.
    uint64_t sum = 0;
    const bool carried = __builtin_add_overflow(~ends, code, &sum);
    has_code = __builtin_add_overflow(sum, has_code ? 1U : 0U, &sum) || carried;
    count += std::popcount(sum & ends);
  }
  return count + (has_code ? 1 : 0);
}

}  // namespace lode::index::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lode::index {

uint32_t count_code_lines(std::string_view lines, std::span<const text::Span> spans) {
  return LODE_DISPATCH(count_code_lines)(lines, spans);
}

}  // namespace lode::index
#endif
