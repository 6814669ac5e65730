#include "regex/window_table.h"

#include <array>
#include <bit>
#include <string>
#include <utility>

#include "regex/probes.h"

namespace lode::regex {
namespace {

constexpr size_t kMaxWidth = sizeof(uint64_t);
constexpr char kVaries = 0;  // is not among the bytes with the case bit set

// For each position, its one byte with the case bit set.
std::string spelling(const Needle& needle) {
  std::string bytes;
  for (const ByteSet& set : needle.bytes) {
    const Probe probe = hull(set, 0, kCaseBit);
    bytes += probe.span == 0 ? static_cast<char>(probe.low | kCaseBit) : kVaries;
  }
  return bytes;
}

}  // namespace

size_t WindowTable::widest_window(const Needle& needle) {
  size_t widest = 0;
  for (size_t width = 0; const char byte : spelling(needle)) {
    width = byte == kVaries ? 0 : width + 1;
    widest = std::max(widest, width);
  }
  return widest;
}

WindowTable::WindowTable(std::span<const Needle> needles) {
  const int bits = std::bit_width(needles.size());
  head_shift_ = 64 - (bits + 1);
  heads_.resize(size_t{1} << (64 - head_shift_));
  bit_shift_ = 64 - std::max(bits + 7, 17);
  present_.resize(size_t{1} << (64 - bit_shift_ - 3));

  constexpr size_t kWide = 7;
  std::vector<size_t> widths;
  for (const Needle& needle : needles) widths.push_back(std::min(widest_window(needle), kMaxWidth));
  const size_t narrow = std::ranges::min(widths);
  for (uint32_t i = 0; i < needles.size(); ++i)
    add(needles[i], i, widths[i] >= kWide && narrow < kWide - 1 ? kWide : narrow);
}

void WindowTable::add(const Needle& needle, uint32_t index, size_t width) {
  const uint64_t mask = load(std::string(width, '\xFF'));
  if (std::ranges::count(masks_, mask) == 0) masks_.push_back(mask);

  // The rarest window, and if possible one that no other needle has.
  const std::string bytes = spelling(needle);
  std::vector<float> shares(bytes.size());
  std::ranges::transform(needle.bytes, shares.begin(), [](const ByteSet& set) { return frequency(set); });
  Entry best{};
  double best_cost = 0;
  for (uint32_t offset = 0; offset + width <= bytes.size(); ++offset) {
    const std::string_view window = std::string_view(bytes).substr(offset, width);
    if (window.find(kVaries) != std::string_view::npos) continue;
    const uint64_t key = load(window);
    double cost = entries_[heads_[hash(key) >> head_shift_]].key == key ? 1e9 : 1;
    for (const float share : std::span(shares).subspan(offset, width)) cost *= share;
    if (best.key != 0 && cost >= best_cost) continue;
    best = {key, {index, offset}};
    best_cost = cost;
  }
  best.next = std::exchange(heads_[hash(best.key) >> head_shift_], entries_.size());
  entries_.push_back(best);
  const uint64_t bit = hash(best.key) >> bit_shift_;
  present_[bit / 8] |= 1U << (bit % 8);
}

template <size_t kWidths>
size_t WindowTable::scan_with(bool strays, std::string_view text, size_t from) const {
  std::array<uint64_t, kWidths> masks{};
  std::ranges::copy(masks_, masks.begin());
  const auto passes = [&](uint64_t bytes, char first) {
    unsigned found = 0;
    for (const uint64_t mask : masks) {
      const uint64_t bit = hash(key_of(bytes, mask)) >> bit_shift_;
      found |= present_[bit / 8] >> (bit % 8);
    }
    return (found & 1) != 0 || ((first & 0x80) != 0 && strays && starts_stray(first));
  };
  for (; from + kMaxWidth <= text.size(); ++from) {
    if (passes(load({text.data() + from, kMaxWidth}), text[from])) [[unlikely]]
      return from;
  }
  for (; from < text.size(); ++from) {
    if (passes(load(text.substr(from)), text[from])) return from;
  }
  return std::string_view::npos;
}

size_t WindowTable::scan(bool strays, std::string_view text, size_t from) const {
  return masks_.size() == 1 ? scan_with<1>(strays, text, from) : scan_with<2>(strays, text, from);
}

}  // namespace lode::regex
