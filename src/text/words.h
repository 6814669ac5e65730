// ASCII classes, and lists of words with spaces between them, as the tables of languages hold them.
#pragma once

#include <algorithm>
#include <string_view>
#include <vector>

#include "text/cutting.h"
#include "text/unicode.h"

namespace lode::text::words {

constexpr bool is_blank(char c) { return c == ' ' || c == '\t'; }
constexpr bool is_line_end(char c) { return c == '\n' || c == '\r'; }
constexpr bool is_space(char c) { return is_blank(c) || is_line_end(c); }
constexpr bool is_upper(char c) { return c >= 'A' && c <= 'Z'; }
constexpr bool is_name_start(char c) { return is_letter(c) || c == '_'; }
// Any byte of a character beyond ASCII counts.
constexpr bool is_name_part(char c) { return is_word_byte(c) || !is_ascii(c); }
constexpr bool is_any_of(char c, std::string_view set) { return set.find(c) != std::string_view::npos; }

// Removes the first item of `list` and returns it.
constexpr std::string_view take(std::string_view& list, char separator = ' ') {
  return take_until(list, separator);
}

constexpr bool contains(std::string_view list, std::string_view word) {
  while (!list.empty()) {
    if (take(list) == word) return true;
  }
  return false;
}

inline std::vector<std::string_view> split(std::string_view list, char separator = ' ') {
  std::vector<std::string_view> items;
  while (!list.empty()) {
    if (const std::string_view item = take(list, separator); !item.empty()) items.push_back(item);
  }
  return items;
}

// The name that ends at `end`, cut to its last 16 bytes: longer than any that a lexer asks about.
constexpr std::string_view name_before(std::string_view text, size_t end, size_t floor = 0) {
  size_t begin = end;
  while (begin > floor && end - begin < 16 && is_name_part(text[begin - 1])) --begin;
  return text.substr(begin, end - begin);
}

}  // namespace lode::text::words
