#include "text/unicode.h"

#include <utf8proc.h>

#include <algorithm>
#include <array>

namespace lode::text {
namespace {

// Han, Hiragana and Katakana.
bool is_ideograph(char32_t code) {
  return (code >= 0x3005 && code <= 0x30FF) || (code >= 0x31F0 && code <= 0x9FFF) ||
         (code >= 0xF900 && code <= 0xFAFF) || (code >= 0xFF66 && code <= 0xFF9F) ||
         (code >= 0x20000 && code <= 0x3FFFF);
}

}  // namespace

bool is_ascii(std::string_view text) {
  char seen = 0;
  for (const char byte : text) seen |= byte;
  return is_ascii(seen);
}

Character decode_wide(std::string_view text) {
  utf8proc_int32_t code = 0;
  const auto size = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                     static_cast<utf8proc_ssize_t>(text.size()), &code);
  if (size <= 0) return {kInvalid, 1};
  return {static_cast<char32_t>(code), static_cast<uint32_t>(size)};
}

void append_utf8(std::string& out, char32_t code) {
  std::array<utf8proc_uint8_t, 4> bytes{};
  out.append(bytes.begin(), bytes.begin() + utf8proc_encode_char(static_cast<int32_t>(code), bytes.data()));
}

CharacterClass classify(char32_t code) {
  if (code < 0x80)
    return is_word_byte(static_cast<char>(code)) ? CharacterClass::Word : CharacterClass::Other;
  if (code == kInvalid) return CharacterClass::Other;
  switch (utf8proc_category(static_cast<int32_t>(code))) {
    case UTF8PROC_CATEGORY_LU:
    case UTF8PROC_CATEGORY_LL:
    case UTF8PROC_CATEGORY_LT:
    case UTF8PROC_CATEGORY_LM:
    case UTF8PROC_CATEGORY_LO:
    case UTF8PROC_CATEGORY_ND:
    case UTF8PROC_CATEGORY_NL:
      return is_ideograph(code) ? CharacterClass::Ideograph : CharacterClass::Word;
    default:
      return CharacterClass::Other;
  }
}

char32_t fold(char32_t code) {
  if (code < 0x80) return to_lower(static_cast<char>(code));
  if (code == kInvalid) return code;
  // Through the upper case, so that σ and ς, or s and ſ, end up alike.
  return utf8proc_tolower(utf8proc_toupper(static_cast<int32_t>(code)));
}

std::string fold(std::string_view text) {
  std::string folded;
  folded.reserve(text.size());
  while (!text.empty()) {
    const auto [code, size] = decode(text);
    if (size == 1) {
      folded += to_lower(text[0]);
    } else {
      append_utf8(folded, fold(code));
    }
    text.remove_prefix(size);
  }
  return folded;
}

}  // namespace lode::text
