#pragma once

#include <array>
#include <bitset>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "index/terms.h"

namespace lode::index {

// The characters that may stand at one place in a term.
struct Choice {
  std::bitset<128> ascii;
  std::vector<char32_t> wide;

  static Choice of(char32_t code);
  static Choice digits();

  bool operator==(const Choice&) const = default;
};

// Consecutive characters that a term holds.
struct Fragment {
  static constexpr size_t kMaxSize = 63;

  std::vector<Choice> choices;
  bool starts = false;       // they begin the term
  bool ends = false;         // they end it
  bool ignore_case = false;  // the choices are of its folded characters
  bool digit_led = false;    // the term begins with a digit

  // Just that text.
  static Fragment of(std::string_view term, bool ignore_case = false);

  bool operator==(const Fragment&) const = default;
};

// The narrowest alphabet of an overlong word that has the fragment; nothing if no such word is overlong.
std::optional<Alphabet> overlong_alphabet(const Fragment& fragment);

// A fragment made ready for searching lexicons: where in a dictionary its terms can be, which trigrams they
// have, and an automaton that tells them. Of a longer fragment it keeps kMaxSize characters.
class Shape {
 public:
  // For each of a trigram's places, a bit for each symbol that may stand there.
  using Trigrams = std::array<uint64_t, 3>;

  explicit Shape(Fragment fragment);

  const Fragment& fragment() const { return fragment_; }

  // Bounds on a term's folded text.
  const std::string& lowest() const { return lowest_; }
  const std::string& highest() const { return highest_; }

  // False if no term can lie between two with these sort keys.
  bool fits_between(uint64_t key, uint64_t next_key) const;

  // A term has at least one of each set. Those that take fewest lookups come first.
  const std::vector<Trigrams>& trigrams() const { return trigrams_; }

  // Bit i of a state says that the last i characters fit the first i choices.
  static constexpr uint64_t kStart = 1;
  uint64_t step(uint64_t state, uint64_t fitting) const { return (state & fitting) << 1 | (state & kept_); }
  uint64_t fitting(char ascii) const { return ascii_fits_[ascii]; }
  uint64_t fitting_wide(char32_t code) const;
  bool accepts(uint64_t state) const { return (state >> fragment_.choices.size() & 1) != 0; }

  // A quick test of the last bytes, which most terms fail if the fragment must end them.
  bool may_end(std::string_view term) const {
    const size_t count = fragment_.choices.size();
    if (!fragment_.ends || count < 3 || term.size() < 3) return true;
    const char* last = &term.back();
    if (((last[0] | last[-1] | last[-2]) & 0x80) != 0) return true;
    return ((fitting(last[0]) >> 2 & fitting(last[-1]) >> 1 & fitting(last[-2])) >> (count - 3) & 1) != 0;
  }

 private:
  void find_bounds();
  void find_trigrams();

  Fragment fragment_;
  std::array<uint64_t, 128> ascii_fits_{};
  std::array<uint64_t, 128> folded_fits_{};
  uint64_t kept_ = 0;
  std::string lowest_, highest_;
  std::vector<Trigrams> trigrams_;
};

// That of the terms for overlong words of this alphabet, or of a wider one.
const Shape& overlong_shape(Alphabet narrowest);

}  // namespace lode::index
