#pragma once

#include <span>
#include <string>
#include <vector>

#include "regex/regex.h"
#include "regex/syntax.h"

namespace lode::regex {

struct Pattern {
  // LineEnd holds before a line feed and at the end. TextStart and TextEnd appear only if it spans lines.
  Node root;
  std::vector<std::string> group_names;
  bool spans_lines = false;
  // No set accepts a carriage return, and one that ends a line counts as part of the line's end.
  // Otherwise each `$` has become `\r??$`.
  bool drops_return = false;
  size_t size = 0;  // in nodes, with repeats spelled out
};

// Throws SyntaxError.
Pattern parse(std::span<const std::string> patterns, const Options& options);

}  // namespace lode::regex
