#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "regex/regex.h"
#include "regex/syntax.h"

namespace lode::regex {

// Matches a pattern that is one class, alone or with `+`, as `\w+` is. Its matches are so short and many
// that one pass, with no automaton to compile for Unicode, is far quicker.
class ClassRun {
 public:
  // Nothing, for any other pattern. `root` must outlive it.
  static std::optional<ClassRun> of(const Node& root);

  // The first match at or after `from`.
  std::optional<Range> find(std::string_view text, size_t from) const;

  // Where that starts, or npos.
  size_t find_start(std::string_view text, size_t from) const;

 private:
  ClassRun(const CharSet& set, bool repeats);

  // The size of the character at `at` if it is in the class, else 0.
  size_t take(std::string_view text, size_t at) const;

  const CharSet* set_;
  bool repeats_;
  std::array<bool, 128> ascii_{};
};

}  // namespace lode::regex
