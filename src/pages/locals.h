#pragma once

#include <cstdint>
#include <string_view>
#include <unordered_map>

#include "text/language.h"

namespace lode::pages {

// The variables and parameters of one function, which the index does not hold. They are told by the look of
// their declarations, such as `int i =`, `struct dev *d,` or `let n:`, and one that is in doubt is left out.
class Locals {
 public:
  explicit Locals(const text::Language& language);

  void clear() { lines_.clear(); }

  // Takes the function's names in order; `name` lies within `line`. Returns the line that last declared it,
  // or 0.
  uint32_t meet(std::string_view name, std::string_view line, uint32_t number);

 private:
  bool declares(std::string_view before, std::string_view after) const;

  const text::Language& language_;
  bool is_known_;  // whether the language's declarations look so
  std::unordered_map<std::string_view, uint32_t> lines_;
};

// Whether a name that follows `before` is a member of something: `a.`, `a->` or `A::`.
bool leads_to_member(std::string_view before);

}  // namespace lode::pages
