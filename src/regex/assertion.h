#pragma once

#include <string_view>

#include "regex/syntax.h"

namespace lode::regex {

// Whether the assertion holds just before `text[at]`. If `drops_return`, a line also ends before a carriage
// return that is its last byte.
bool holds(Assertion assertion, std::string_view text, size_t at, bool drops_return);

// Whether it depends on which characters beyond ASCII are \w.
constexpr bool is_unicode_boundary(Assertion assertion) {
  using enum Assertion;
  return assertion == WordBoundary || assertion == NotWordBoundary || assertion == NoWordBefore ||
         assertion == NoWordAfter;
}

}  // namespace lode::regex
