// UTF-8, and the classes of character that words are made of.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace lode::text {

// Stands for one byte that is not valid UTF-8.
inline constexpr char32_t kInvalid = 0xFFFFFFFF;

struct Character {
  char32_t code;
  uint32_t size;  // in bytes
};

constexpr bool is_ascii(char byte) { return static_cast<unsigned char>(byte) < 0x80; }
constexpr bool is_continuation(char byte) { return (byte & 0xC0) == 0x80; }
constexpr bool is_white_space(char byte) { return byte == ' ' || (byte >= '\t' && byte <= '\r'); }
constexpr bool is_digit(char byte) { return byte >= '0' && byte <= '9'; }
constexpr char to_lower(char byte) {
  return byte >= 'A' && byte <= 'Z' ? static_cast<char>(byte + 32) : byte;
}
constexpr bool is_letter(char byte) { return to_lower(byte) >= 'a' && to_lower(byte) <= 'z'; }
constexpr bool is_word_byte(char byte) { return is_letter(byte) || is_digit(byte) || byte == '_'; }

bool is_ascii(std::string_view text);

Character decode_wide(std::string_view text);

// The first character of `text`, which is not empty.
inline Character decode(std::string_view text) {
  return is_ascii(text[0]) ? Character{static_cast<char32_t>(text[0]), 1} : decode_wide(text);
}

void append_utf8(std::string& out, char32_t code);

enum class CharacterClass : uint8_t {
  Word,       // a letter, a digit or `_`. Each also matches a regex's \w
  Ideograph,  // a letter of a script written without spaces, which is a word by itself
  Other,
};

CharacterClass classify(char32_t code);

// Maps characters that differ only in case to the same one; for ASCII, the lower case.
char32_t fold(char32_t code);
std::string fold(std::string_view text);

}  // namespace lode::text
