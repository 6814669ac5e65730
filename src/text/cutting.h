#pragma once

#include <algorithm>
#include <cstring>
#include <string_view>

#include "text/unicode.h"

namespace lode::text {

// The last place at or before `at` where `text` can be cut without splitting a character.
inline size_t character_start(std::string_view text, size_t at) {
  while (at > 0 && at < text.size() && is_continuation(text[at])) --at;
  return std::min(at, text.size());
}

// About `most` bytes of `line`, in whole characters, from a little before `at`; or all of it, if that is no
// more.
inline std::string_view excerpt(std::string_view line, size_t at, size_t most) {
  if (line.size() <= most) return line;
  const size_t begin = character_start(line, at - std::min(at, most / 4));
  return line.substr(begin, character_start(line, begin + most) - begin);
}

constexpr std::string_view without_indent(std::string_view line) {
  return line.substr(std::min(line.find_first_not_of(" \t"), line.size()));
}

constexpr bool is_all_space(std::string_view text) { return text.find_first_not_of(" \t\r\n") == text.npos; }

// Takes the text up to the next `separator`, or all of it, and drops the separator.
constexpr std::string_view take_until(std::string_view& rest, char separator) {
  const std::string_view taken = rest.substr(0, rest.find(separator));
  rest.remove_prefix(std::min(rest.size(), taken.size() + 1));
  return taken;
}

// Of the line that holds the position `at`, given that one starts at `floor`.
inline size_t line_start(std::string_view text, size_t floor, size_t at) {
  const auto* feed = static_cast<const char*>(memrchr(text.data() + floor, '\n', at - floor));
  return feed != nullptr ? feed + 1 - text.data() : floor;
}

// The first line feed at or after `at`, else the end of the text.
constexpr size_t line_end(std::string_view text, size_t at) {
  return std::min(text.find('\n', at), text.size());
}

// A line that has been cut at its line feed, less the CR of a CR LF.
constexpr std::string_view without_return(std::string_view line) {
  return line.ends_with('\r') ? line.substr(0, line.size() - 1) : line;
}

}  // namespace lode::text
