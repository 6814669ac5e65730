// Postings say which words a block holds, not in what order. So each block also has a Bloom filter of its
// neighbours: two short words with no other word or number between them. It spares a phrase most of the
// blocks that hold its words apart. A short word has at most eight bytes; longer ones are rare enough to do
// without. A pair sets two bits in one of the filter's twelve u64s.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "index/term_window.h"

namespace lode::index {

// A hash of two words, whatever their case.
using Neighbours = uint64_t;

// Nothing if filters do not record such words.
std::optional<Neighbours> neighbours_of(std::string_view first, std::string_view second);

class NeighbourFilter {
 public:
  // `last_word` carries over from one window of the block to the next, and starts as 0.
  void add(const TermWindow& window, uint64_t& last_word);

  // For a block beyond ASCII, some of whose letters may fold to ASCII ones.
  void add_all() { bits_.fill(~uint64_t{0}); }

  bool may_hold(Neighbours pair) const { return (bits_[word_of(pair)] & mask_of(pair)) == mask_of(pair); }

 private:
  static constexpr size_t kWords = 12;

  static size_t word_of(Neighbours pair) { return (pair >> 36 & 0xFFFF) * kWords >> 16; }
  static uint64_t mask_of(Neighbours pair) {
    return uint64_t{1} << (pair >> 58) | uint64_t{1} << (pair >> 52 & 63);
  }

  std::array<uint64_t, kWords> bits_{};
};

}  // namespace lode::index
