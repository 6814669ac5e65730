#pragma once

#include <algorithm>
#include <string_view>

#include "text/unicode.h"

namespace lode::text {

// The last place at or before `at` where `text` can be cut without splitting a character.
inline size_t character_start(std::string_view text, size_t at) {
  while (at > 0 && at < text.size() && is_continuation(text[at])) --at;
  return std::min(at, text.size());
}

// A line that has been cut at its line feed, less the CR of a CR LF.
constexpr std::string_view without_return(std::string_view line) {
  return line.ends_with('\r') ? line.substr(0, line.size() - 1) : line;
}

}  // namespace lode::text
