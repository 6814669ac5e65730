#include "base/bitset.h"

#include <algorithm>

namespace lode {
namespace {

// The bits of word `word` that lie in [begin, end), which it overlaps.
uint64_t window(size_t word, size_t begin, size_t end) {
  const uint64_t from = word == begin / 64 ? ~uint64_t{0} << begin % 64 : ~uint64_t{0};
  return word == end / 64 ? from & ~(~uint64_t{0} << end % 64) : from;
}

}  // namespace

void Bitset::insert(size_t begin, size_t end) {
  for (size_t word = begin / 64; word * 64 < end; ++word) words_[word] |= window(word, begin, end);
}

size_t Bitset::next(size_t from, size_t end) const {
  const size_t stop = std::min(end, size_);
  if (from >= stop) return end;
  size_t word = from / 64;
  uint64_t bits = words_[word] & ~uint64_t{0} << from % 64;
  while (bits == 0 && ++word * 64 < stop) bits = words_[word];
  return bits == 0 ? end : std::min(end, word * 64 + std::countr_zero(bits));
}

size_t Bitset::count(size_t begin, size_t end) const {
  end = std::min(end, size_);
  if (begin >= end) return 0;
  size_t total = 0;
  for (size_t word = begin / 64; word * 64 < end; ++word) {
    // Most words are empty or full, and not every x86-64 has an instruction for the rest.
    if (words_[word] == 0) continue;
    const uint64_t bits = words_[word] & window(word, begin, end);
    total += ~bits == 0 ? 64 : std::popcount(bits);
  }
  return total;
}

Bitset& Bitset::operator&=(const Bitset& other) {
  for (size_t i = 0; i < words_.size(); ++i) words_[i] &= other.words_[i];
  return *this;
}

Bitset& Bitset::operator|=(const Bitset& other) {
  for (size_t i = 0; i < words_.size(); ++i) words_[i] |= other.words_[i];
  return *this;
}

Bitset& Bitset::operator-=(const Bitset& other) {
  for (size_t i = 0; i < words_.size(); ++i) words_[i] &= ~other.words_[i];
  return *this;
}

std::vector<uint32_t> Bitset::members() const {
  std::vector<uint32_t> numbers;
  numbers.reserve(count());
  for (const uint32_t number : *this) numbers.push_back(number);
  return numbers;
}

}  // namespace lode
