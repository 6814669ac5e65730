// Vector scans for the places where something may be. Their callers check each place.
#pragma once

#include <array>
#include <bit>
#include <bitset>
#include <cstdint>
#include <string_view>

namespace lode::regex {

class ByteSet {
 public:
  ByteSet() = default;
  explicit ByteSet(const std::bitset<128>& ascii)
      : words_{(ascii << 64 >> 64).to_ullong(), (ascii >> 64).to_ullong()} {}

  void add(uint8_t byte) { words_[byte / 64] |= uint64_t{1} << (byte % 64); }
  bool has(uint8_t byte) const { return (words_[byte / 64] >> (byte % 64) & 1) != 0; }

  template <typename Visit>
  void for_each(Visit visit) const {
    for (size_t i = 0; i < words_.size(); ++i) {
      for (uint64_t bits = words_[i]; bits != 0; bits &= bits - 1) {
        visit(static_cast<uint8_t>(64 * i + std::countr_zero(bits)));
      }
    }
  }

 private:
  std::array<uint64_t, 4> words_{};
};

// A test of the byte at `offset` from a place: with the bits of `mask` set, it is from `low` to `low + span`.
struct Probe {
  uint32_t offset = 0;
  uint8_t mask = 0;
  uint8_t low = 0;
  uint8_t span = 0;

  bool passes(uint8_t byte) const { return static_cast<uint8_t>((byte | mask) - low) <= span; }
};

using Probes = std::array<Probe, 3>;

// Tests for eight buckets at once: for each of a few bytes in a row, a bit for each bucket that allows its
// low half, and likewise its high half.
struct Buckets {
  static constexpr size_t kCount = 8;
  static constexpr size_t kWidth = 4;

  std::array<std::array<uint8_t, 16>, kWidth> low{};
  std::array<std::array<uint8_t, 16>, kWidth> high{};

  // The buckets that allow the start of `text`, as far as it goes.
  uint8_t passing(std::string_view text) const {
    uint8_t bits = 0xFF;
    for (size_t i = 0; i < kWidth && i < text.size(); ++i) {
      const auto byte = static_cast<uint8_t>(text[i]);
      bits &= low[i][byte & 15] & high[i][byte >> 4];
    }
    return bits;
  }
};

// Whether it is the first byte of a character such as ſ or K (kelvin), which is longer than its other cases.
constexpr bool starts_stray(uint8_t byte) { return byte == 0xC5 || byte == 0xE1 || byte == 0xE2; }

// These give the first place at or after `from` that passes, or npos. With `strays`, so does each
// place that starts_stray().
size_t scan(const Probes& probes, bool strays, std::string_view text, size_t from);
size_t scan(const Buckets& buckets, bool strays, std::string_view text, size_t from);

// The first byte beyond ASCII, or npos.
size_t find_wide(std::string_view text);

size_t count_line_feeds(std::string_view text);

}  // namespace lode::regex
