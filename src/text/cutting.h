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

}  // namespace lode::text
