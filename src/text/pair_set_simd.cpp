#include "text/pair_set.h"

#define HWY_TARGET_INCLUDE "text/pair_set_simd.cpp"
// clang-format off
#include "base/simd.h"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace lode::text::HWY_NAMESPACE {

size_t find_pair(const PairSet& set, std::string_view text, size_t at) {
  const auto* bytes = reinterpret_cast<const uint8_t*>(text.data());
#if HWY_TARGET != HWY_SCALAR && HWY_TARGET != HWY_EMU128
  namespace hn = hwy::HWY_NAMESPACE;
  const hn::ScalableTag<uint8_t> d;
  const auto low0 = hn::LoadDup128(d, set.low[0].data());
  const auto high0 = hn::LoadDup128(d, set.high[0].data());
  const auto low1 = hn::LoadDup128(d, set.low[1].data());
  const auto high1 = hn::LoadDup128(d, set.high[1].data());
  const auto half = hn::Set(d, 15);
  for (; at + hn::Lanes(d) < text.size(); at += hn::Lanes(d)) {
    const auto first = hn::LoadU(d, bytes + at);
    const auto second = hn::LoadU(d, bytes + at + 1);
    const auto bits =
        hn::TableLookupBytes(low0, first & half) & hn::TableLookupBytes(high0, hn::ShiftRight<4>(first)) &
        hn::TableLookupBytes(low1, second & half) & hn::TableLookupBytes(high1, hn::ShiftRight<4>(second));
    const intptr_t lane = hn::FindFirstTrue(d, bits != hn::Zero(d));
    if (lane >= 0) return at + lane;
  }
#endif
  while (at < text.size() && !set.may_hold(bytes[at], at + 1 < text.size() ? bytes[at + 1] : 0)) ++at;
  return at;
}

}  // namespace lode::text::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lode::text {

PairFinder fastest_pair_finder() { return LODE_DISPATCH(find_pair); }

}  // namespace lode::text
#endif
