#include "regex/prefilter.h"

#include <algorithm>

#include "regex/assertion.h"
#include "regex/probes.h"

namespace lode::regex {
namespace {

size_t rarest_window(const Needle& needle) {
  size_t best = 0;
  float best_share = 2;
  for (size_t start = 0; start + Buckets::kWidth <= needle.bytes.size(); ++start) {
    float share = 1;
    for (size_t i = 0; i < Buckets::kWidth; ++i) share *= frequency(needle.bytes[start + i]);
    if (share < best_share) {
      best = start;
      best_share = share;
    }
  }
  return best;
}

}  // namespace

Prefilter::Prefilter(Needles needles, bool drops_return)
    : needles_(std::move(needles)), drops_return_(drops_return) {
  if (suit_a_table(needles_.any)) {
    table_.emplace(needles_.any);
    return;
  }
  if (needles_.any.size() > 1) {
    for (uint32_t i = 0; i < needles_.any.size(); ++i) add_to_bucket(i);
    return;
  }
  std::vector<Probe> candidates;
  for (uint32_t offset = 0; const ByteSet& bytes : needles_.any[0].bytes)
    candidates.push_back(probe_for(bytes, offset++));
  probes_ = choose_probes(candidates);
}

void Prefilter::add_to_bucket(uint32_t index) {
  const Needle& needle = needles_.any[index];
  const size_t bucket = index % Buckets::kCount;
  const uint32_t window = rarest_window(needle);
  members_[bucket].push_back({index, window});
  for (size_t i = 0; i < Buckets::kWidth; ++i) {
    const auto allow = [&](uint8_t byte) {
      buckets_.low[i][byte & 15] |= 1U << bucket;
      buckets_.high[i][byte >> 4] |= 1U << bucket;
    };
    if (window + i < needle.bytes.size()) {
      needle.bytes[window + i].for_each(allow);
    } else {
      for (uint8_t half = 0; half < 16; ++half) allow(half * 0x11);
    }
  }
}

bool Prefilter::is_at(const Needle& needle, std::string_view text, size_t start) const {
  if (needle.bytes.size() > text.size() - start) return false;
  for (const char* at = text.data() + start; const ByteSet& bytes : needle.bytes) {
    if (!bytes.has(*at++)) return false;
  }
  return std::ranges::all_of(needle.checks, [&](Needle::Check check) {
    return holds(check.assertion, text, start + check.offset, drops_return_);
  });
}

std::optional<Prefilter::Hit> Prefilter::hit_at(std::string_view text, size_t from, size_t place) const {
  std::optional<Hit> hit;
  const auto test = [&](Window window) {
    const Needle& needle = needles_.any[window.needle];
    const size_t start = place - window.offset;
    if (place < from + window.offset || !is_at(needle, text, start)) return false;
    hit = {{start, start + needle.bytes.size()}, needles_.exact};
    return true;
  };
  if (needles_.any.size() == 1) {
    if (test({0, 0})) return hit;
  } else if (table_) {
    if (table_->any_at(text.substr(place), test)) return hit;
  } else {
    for (unsigned bits = buckets_.passing(text.substr(place)); bits != 0; bits &= bits - 1) {
      if (std::ranges::any_of(members_[std::countr_zero(bits)], test)) return hit;
    }
  }
  for (const std::string& stray : needles_.strays) {
    if (text.substr(place).starts_with(stray)) return Hit{{place, place + stray.size()}, false};
  }
  return std::nullopt;
}

std::optional<Prefilter::Hit> Prefilter::find(std::string_view text, size_t from) const {
  const bool strays = !needles_.strays.empty();
  for (size_t place = from;; ++place) {
    place = needles_.any.size() == 1 ? scan(probes_, strays, text, place)
            : table_                 ? table_->scan(strays, text, place)
                                     : scan(buckets_, strays, text, place);
    if (place == std::string_view::npos) return std::nullopt;
    if (const std::optional<Hit> hit = hit_at(text, from, place)) return hit;
  }
}

bool Prefilter::finds_matches(std::string_view text) const {
  return needles_.exact && needles_.any.size() == 1 &&
         (needles_.strays.empty() || find_wide(text) == std::string_view::npos);
}

}  // namespace lode::regex
