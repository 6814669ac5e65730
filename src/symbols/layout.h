#pragma once

#include <deque>
#include <string>
#include <string_view>
#include <vector>

#include "symbols/definition.h"
#include "text/language.h"

namespace lode::symbols {

// Supplies what rules of one line at a time (rules.h) cannot see: comments and strings that span lines,
// signatures, and, by the indentation, scopes, last lines and which variables are local.
class Layout {
 public:
  // The text for ctags: the same lines, with comments blanked, and those that start in a string empty.
  std::string_view read(const text::Language& language, std::string_view text);

  // Completes definitions that are in line order. They are valid until the next read().
  void complete(std::vector<Definition>& definitions);

 private:
  std::string_view signature(std::string_view name, size_t line_begin, size_t line_end);

  std::string code_;
  std::deque<std::string> made_;  // scopes and signatures
};

}  // namespace lode::symbols
