#include "index/neighbours.h"

#include <algorithm>
#include <bit>

#include "base/bytes.h"
#include "text/unicode.h"

namespace lode::index {
namespace {

// Its bytes in lower case; or 0 if it is empty or too long. Eight bytes are read.
uint64_t word_key(const char* word, size_t size) {
  const uint64_t bytes = load<uint64_t>(word) & ~uint64_t{0} >> (-8 * size & 63);
  return (bytes | 0x2020202020202020) & -uint64_t{size - 1 < sizeof bytes};
}

Neighbours pair_of(uint64_t first, uint64_t second) {
  return (std::rotl(first * 0xC2B2AE3D27D4EB4F, 32) ^ second) * 0x9E3779B97F4A7C15;
}

}  // namespace

std::optional<Neighbours> neighbours_of(std::string_view first, std::string_view second) {
  const auto key_of = [](std::string_view word) {
    std::array<char, sizeof(uint64_t)> padded{};
    word.copy(padded.data(), padded.size());
    const bool is_plain = !text::is_digit(padded[0]) && std::ranges::all_of(word, text::is_word_byte);
    return is_plain ? word_key(padded.data(), word.size()) : 0;
  };
  if (key_of(first) == 0 || key_of(second) == 0) return std::nullopt;
  return pair_of(key_of(first), key_of(second));
}

void NeighbourFilter::add(const TermWindow& window, uint64_t& last_word) {
  const char* const bytes = window.bytes();
  const std::span<const uint32_t> edges = window.word_edges();
  uint64_t last = last_word;
  for (size_t i = 0; i + 1 < edges.size(); i += 2) {
    // In `0x1f`, a number comes before the word `x1f`.
    uint32_t begin = edges[i];
    for (; begin < edges[i + 1] && text::is_digit(bytes[begin]); ++begin) last = 0;
    const uint64_t word = word_key(bytes + begin, edges[i + 1] - begin);
    const Neighbours pair = pair_of(last, word);
    bits_[word_of(pair)] |= mask_of(pair) & -uint64_t{(last != 0) && (word != 0)};
    last = word;
  }
  last_word = last;
}

}  // namespace lode::index
