#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "regex/regex.h"

namespace lode::grep {

// Puts a template in place of each match. In it `$1`, `$name` and `${name}` stand for groups, and `$$` for
// `$`.
class Replacer {
 public:
  Replacer(const regex::Regex& regex, std::string_view replacement);

  // `matches` are all those in `subject`.
  void apply(std::string_view subject, std::span<const regex::Range> matches);

  // What the last call made, and where in that the replacements are.
  std::string_view text() const { return text_; }
  std::span<const regex::Range> ranges() const { return ranges_; }

 private:
  struct Part {
    std::string text;
    size_t group = SIZE_MAX;  // follows the text, if the regex has it
  };

  const regex::Regex& regex_;
  std::vector<Part> parts_{1};
  std::string text_;
  std::vector<regex::Range> ranges_;
  std::vector<regex::Range> groups_;
};

}  // namespace lode::grep
