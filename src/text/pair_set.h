#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace lode::text {

// The first two bytes of a few strings, to be looked for a vector at a time. Each string has a bit, set in
// four tables under the halves of its bytes. Past eight strings bits are shared, which adds false alarms.
struct PairSet {
  // The bytes that `start` lacks may be anything.
  void add(std::string_view start) {
    const uint8_t bit = 1U << (size++ % 8);
    for (size_t i = 0; i < 2; ++i) {
      for (uint8_t half = 0; half < 16; ++half) {
        if (i >= start.size() || (start[i] & 15) == half) low[i][half] |= bit;
        if (i >= start.size() || static_cast<uint8_t>(start[i]) >> 4 == half) high[i][half] |= bit;
      }
    }
  }

  bool may_hold(uint8_t first, uint8_t second) const {
    return (low[0][first & 15] & high[0][first >> 4] & low[1][second & 15] & high[1][second >> 4]) != 0;
  }

  alignas(16) std::array<std::array<uint8_t, 16>, 2> low{};
  alignas(16) std::array<std::array<uint8_t, 16>, 2> high{};
  uint8_t size = 0;
};

// The first offset from `at` on where one of the strings may start, else the size of `text`.
using PairFinder = size_t (*)(const PairSet& set, std::string_view text, size_t at);

PairFinder fastest_pair_finder();

}  // namespace lode::text
