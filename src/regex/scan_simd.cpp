#define HWY_TARGET_INCLUDE "regex/scan_simd.cpp"
#include "base/simd.h"

#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include <algorithm>

#include "regex/scan.h"

HWY_BEFORE_NAMESPACE();
namespace lode::regex::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

constexpr size_t kNowhere = std::string_view::npos;
constexpr hn::ScalableTag<uint8_t> kBytes;
constexpr hn::ScalableTag<int8_t> kSigned;
// Highway's stand-ins for vectors are slower than plain loops.
constexpr bool kHasVectors = HWY_TARGET != HWY_SCALAR && HWY_TARGET != HWY_EMU128;
using Vector = hn::Vec<decltype(kBytes)>;

HWY_INLINE Vector load(const char* at) { return hn::LoadU(kBytes, reinterpret_cast<const uint8_t*>(at)); }

HWY_INLINE Vector equal(Vector bytes, uint8_t value) {
  return hn::VecFromMask(kBytes, hn::Eq(bytes, hn::Set(kBytes, value)));
}

HWY_INLINE Vector strays_in(Vector bytes) {
  return hn::Or(equal(bytes, 0xC5), hn::Or(equal(bytes, 0xE1), equal(bytes, 0xE2)));
}

// The first place from `from` on that passes. `many(at)` tests a vector of places, reads up to `reach` bytes
// past them, and gives all ones in each lane that passes; `one(place)` tests a single place.
template <typename Many, typename One>
HWY_INLINE size_t first_passing(std::string_view text, size_t from, size_t reach, Many many, One one) {
  const size_t lanes = hn::Lanes(kBytes);
  if (kHasVectors && text.size() >= lanes + reach) {
    const size_t last = text.size() - lanes - reach;
    for (; from + lanes <= last; from += 2 * lanes) {
      const Vector first = many(text.data() + from);
      const Vector second = many(text.data() + from + lanes);
      if (HWY_LIKELY(hn::AllFalse(kBytes, hn::MaskFromVec(hn::Or(first, second))))) continue;
      const intptr_t lane = hn::FindFirstTrue(kBytes, hn::MaskFromVec(first));
      return from + (lane >= 0 ? lane : lanes + hn::FindFirstTrue(kBytes, hn::MaskFromVec(second)));
    }
    while (from < last + lanes) {  // the last vector overlaps places already tested
      const size_t start = std::min(from, last);
      const auto fresh =
          hn::AndNot(hn::FirstN(kBytes, from - start), hn::MaskFromVec(many(text.data() + start)));
      if (const intptr_t lane = hn::FindFirstTrue(kBytes, fresh); lane >= 0) return start + lane;
      from = start + lanes;
    }
  }
  for (; from < text.size(); ++from) {
    if (one(from)) return from;
  }
  return kNowhere;
}

template <typename Many, typename One>
HWY_INLINE size_t first_passing_or_stray(bool strays, std::string_view text, size_t from, size_t reach,
                                         Many many, One one) {
  if (!strays) return first_passing(text, from, reach, many, one);
  return first_passing(
      text, from, reach, [&](const char* at) HWY_ATTR { return hn::Or(many(at), strays_in(load(at))); },
      [&](size_t place) { return one(place) || starts_stray(text[place]); });
}

size_t scan_probes(const Probes& given, bool strays, std::string_view text, size_t from) {
  const Probes probes = given;
  const auto [a, b, c] = probes;
  const size_t reach = std::max({a.offset, b.offset, c.offset});
  const auto one = [&](size_t place) {
    return place + reach < text.size() &&
           std::ranges::all_of(probes, [&](Probe probe) { return probe.passes(text[place + probe.offset]); });
  };
  if ((a.mask | b.mask | c.mask | a.span | b.span | c.span) == 0) {
    const auto many = [&](const char* at) HWY_ATTR {
      const auto test = [&](Probe probe) HWY_ATTR { return equal(load(at + probe.offset), probe.low); };
      return hn::And(test(probes[0]), hn::And(test(probes[1]), test(probes[2])));
    };
    return first_passing_or_stray(strays, text, from, reach, many, one);
  }
  const auto many = [&](const char* at) HWY_ATTR {
    const auto excess = [&](Probe probe) HWY_ATTR {
      const Vector bytes = hn::Or(load(at + probe.offset), hn::Set(kBytes, probe.mask));
      return hn::SaturatedSub(hn::Sub(bytes, hn::Set(kBytes, probe.low)), hn::Set(kBytes, probe.span));
    };
    return equal(hn::Or(excess(probes[0]), hn::Or(excess(probes[1]), excess(probes[2]))), 0);
  };
  return first_passing_or_stray(strays, text, from, reach, many, one);
}

size_t scan_buckets(const Buckets& buckets, bool strays, std::string_view text, size_t from) {
  const auto many = [&](const char* at) HWY_ATTR {
    const auto test = [&](size_t i) HWY_ATTR {
      const Vector bytes = load(at + i);
      const Vector low = hn::And(bytes, hn::Set(kBytes, 15));
      return hn::And(
          hn::TableLookupBytes(hn::LoadDup128(kBytes, buckets.low[i].data()), low),
          hn::TableLookupBytes(hn::LoadDup128(kBytes, buckets.high[i].data()), hn::ShiftRight<4>(bytes)));
    };
    static_assert(Buckets::kWidth == 4);
    return hn::Not(equal(hn::And(hn::And(test(0), test(1)), hn::And(test(2), test(3))), 0));
  };
  const auto one = [&](size_t place) { return buckets.passing(text.substr(place)) != 0; };
  return first_passing_or_stray(strays, text, from, Buckets::kWidth - 1, many, one);
}

size_t scan_wide(std::string_view text) {
  const auto many = [](const char* at) HWY_ATTR {
    const auto negative = hn::Lt(hn::BitCast(kSigned, load(at)), hn::Zero(kSigned));
    return hn::BitCast(kBytes, hn::VecFromMask(kSigned, negative));
  };
  return first_passing(text, 0, 0, many, [&](size_t place) { return (text[place] & 0x80) != 0; });
}

size_t count_feeds(std::string_view text) {
  const size_t lanes = hn::Lanes(kBytes);
  if (!kHasVectors || text.size() < lanes) return std::ranges::count(text, '\n');
  const auto feeds = [&](size_t at)
                         HWY_ATTR { return hn::Eq(load(text.data() + at), hn::Set(kBytes, '\n')); };
  const size_t last = text.size() - lanes;
  size_t count = 0;
  size_t at = 0;
  for (; at < last; at += lanes) count += hn::CountTrue(kBytes, feeds(at));
  return count + hn::CountTrue(kBytes, hn::AndNot(hn::FirstN(kBytes, at - last), feeds(last)));
}

}  // namespace lode::regex::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lode::regex {

size_t scan(const Probes& probes, bool strays, std::string_view text, size_t from) {
  return LODE_DISPATCH(scan_probes)(probes, strays, text, from);
}

size_t scan(const Buckets& buckets, bool strays, std::string_view text, size_t from) {
  return LODE_DISPATCH(scan_buckets)(buckets, strays, text, from);
}

size_t find_wide(std::string_view text) { return LODE_DISPATCH(scan_wide)(text); }

size_t count_line_feeds(std::string_view text) { return LODE_DISPATCH(count_feeds)(text); }

}  // namespace lode::regex
#endif
