#pragma once

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <span>
#include <string_view>
#include <vector>

#include "regex/needles.h"

namespace lode::regex {

// A few bytes in a row of a needle, by which it is looked for.
struct Window {
  uint32_t needle;
  uint32_t offset;
};

// Finds where any of thousands of needles may be, by hashing the bytes at each place with case ignored.
// Its speed hardly depends on their number, whereas a DFA's states soon outgrow the processor's cache.
class WindowTable {
 public:
  static constexpr size_t kMinWidth = 3;

  // The most positions in a row that each allow just one byte, or its two cases.
  static size_t widest_window(const Needle& needle);

  // Each has a window of kMinWidth.
  explicit WindowTable(std::span<const Needle> needles);

  // The first place at or after `from` that may start a window, or with `strays` a stray; or npos.
  size_t scan(bool strays, std::string_view text, size_t from) const;

  // Calls `test(window)` for those that may start `text`, until it returns true.
  template <typename Test>
  bool any_at(std::string_view text, const Test& test) const {
    const uint64_t bytes = load(text);
    for (const uint64_t mask : masks_) {
      const uint64_t key = key_of(bytes, mask);
      for (uint32_t i = heads_[hash(key) >> head_shift_]; i != 0; i = entries_[i].next) {
        if (entries_[i].key == key && test(entries_[i].window)) return true;
      }
    }
    return false;
  }

 private:
  struct Entry {
    uint64_t key;
    Window window;
    uint32_t next;  // in its chain, or 0
  };

  static uint64_t load(std::string_view text) {
    uint64_t bytes = 0;
    std::memcpy(&bytes, text.data(), std::min(text.size(), sizeof bytes));
    return bytes;
  }
  static uint64_t key_of(uint64_t bytes, uint64_t mask) { return (bytes | 0x2020202020202020) & mask; }
  static uint64_t hash(uint64_t key) { return key * 0x9E3779B97F4A7C15; }

  void add(const Needle& needle, uint32_t index, size_t width);
  template <size_t kWidths>
  size_t scan_with(bool strays, std::string_view text, size_t from) const;

  // One for each width of window. Long needles get a wide one, so that a few short ones do not slow them.
  std::vector<uint64_t> masks_;
  std::vector<uint8_t> present_;  // a bit for each hash; sparse, so that most places stop here
  int bit_shift_;
  std::vector<uint32_t> heads_;
  int head_shift_;
  std::vector<Entry> entries_{1};
};

}  // namespace lode::regex
