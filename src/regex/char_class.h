// Sets of characters, kept as they were written so that no Unicode table is built until one is needed.
#pragma once

#include <functional>
#include <optional>
#include <string_view>
#include <vector>

#include "regex/syntax.h"

namespace lode::regex {

inline constexpr char32_t kLastCharacter = 0x10FFFF;

constexpr bool is_surrogate(char32_t code) { return code >= 0xD800 && code <= 0xDFFF; }

struct CodeRange {
  char32_t first;
  char32_t last;
};

enum class Folding : uint8_t { None, Ascii, Unicode };

// The union of its ranges, property and parts; then closed under case; then negated.
struct CharClass {
  std::vector<CodeRange> ranges;
  std::function<bool(char32_t)> property;
  std::vector<CharClass> parts;
  Folding folding = Folding::None;
  bool negated = false;

  bool contains(char32_t code) const;
};

// Whether \w matches it.
bool is_word_character(char32_t code);

// The characters that equal `code` under Unicode's simple case folding, itself included, in order.
std::u32string case_variants(char32_t code);

// \d, \s or \w, by its letter.
CharClass perl_class(char letter, bool unicode);
// "alpha", as in [[:alpha:]].
std::optional<CharClass> posix_class(std::string_view name);
// "Lu" or "Greek", as in \p{Lu}.
std::optional<CharClass> unicode_class(std::string_view name);

CharClass complement(CharClass inner);

// If `raw`, the class's members beyond ASCII stand for bytes.
CharSet to_set(CharClass members, bool raw);
CharSet to_set(char32_t code, Folding folding);

// The set's characters beyond ASCII. Takes about a millisecond for an open set.
std::vector<CodeRange> wide_ranges(const CharSet& set);

}  // namespace lode::regex
