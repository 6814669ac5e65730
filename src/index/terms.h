// What a lexicon posts. A term is one of:
//
//   a word      a whole run of letters, digits and `_`, as spelled; it may start with a digit
//   a character any other character beyond ASCII, such as an ideograph
//   a pair      an ASCII punctuation mark, then follower_of() the next byte
//   overlong    in place of a word of more than kMaxTermSize bytes: kOverlong, then its Alphabet
//   kWide       once in each block that is not all ASCII
//   a feature   of a file's LLVM IR, posted to its first block
#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>

#include "text/unicode.h"

namespace lode::index {

inline constexpr size_t kMaxTermSize = 255;  // generated names pass 128
inline constexpr std::string_view kOverlong = "\x01";
inline constexpr std::string_view kWide = "\x07";

// Most overlong words are hex dumps, and most of the rest are Base64, so few can hold a given name. Each
// alphabet includes those before it.
enum class Alphabet : char { Hex = 1, LettersAndDigits, Any };

constexpr Alphabet alphabet_of(char byte) {
  const char lower = text::to_lower(byte);
  if (text::is_digit(byte) || (lower >= 'a' && lower <= 'f') || lower == 'x') return Alphabet::Hex;
  return text::is_letter(byte) ? Alphabet::LettersAndDigits : Alphabet::Any;
}

inline std::string overlong_term(std::string_view word) {
  Alphabet widest = Alphabet::Hex;
  for (const char byte : word) widest = std::max(widest, alphabet_of(byte));
  return std::string(kOverlong) + static_cast<char>(widest);
}

constexpr bool is_punctuation(char byte) { return byte > ' ' && byte < 0x7F && !text::is_word_byte(byte); }

inline constexpr char kOtherFollower = '\x06';

// Punctuation stands for itself; the rest fall into four classes.
constexpr char follower_of(char byte) {
  if (is_punctuation(byte)) return byte;
  if (text::is_word_byte(byte)) return text::is_digit(byte) ? '\x03' : '\x04';
  return byte == ' ' ? '\x05' : kOtherFollower;
}

// Spelled in control characters, so that no search for text finds it.
inline std::string feature_term(uint32_t feature) {
  std::string term = "\x02";
  for (int shift = 28; shift >= 0; shift -= 4) term += static_cast<char>(0x10 | (feature >> shift & 15));
  return term;
}

// Trigrams of the dictionary are over folded characters, six bits each. They reach one past a term's end.
inline constexpr uint32_t kTrigramCount = 1 << 18;
inline constexpr uint32_t kEndSymbol = 0;

constexpr uint32_t symbol_of(char32_t folded) {
  if (folded >= 'a' && folded <= 'z') return 1 + (folded - 'a');
  if (folded >= '0' && folded <= '9') return 27 + (folded - '0');
  return folded == '_' ? 37 : 38 + folded % 26;
}

constexpr uint32_t next_trigram(uint32_t trigram, uint32_t symbol) {
  return (trigram << 6 | symbol) % kTrigramCount;
}

}  // namespace lode::index
