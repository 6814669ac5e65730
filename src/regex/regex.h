#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "regex/syntax.h"

namespace lode::regex {

struct Range {
  size_t begin;
  size_t end;

  bool operator==(const Range&) const = default;
};

struct Options {
  enum class Case : uint8_t { Sensitive, Insensitive, Smart };

  Case letter_case = Case::Sensitive;
  bool literal = false;     // -F
  bool whole_word = false;  // -w
  bool whole_line = false;  // -x
  bool multiline = false;   // -U
};

// Patterns with RE2's syntax and ripgrep's meaning, matched in linear time. Threads may share one.
class Regex {
 public:
  // Matches where any of `patterns` does. Throws SyntaxError.
  Regex(std::span<const std::string> patterns, const Options& options);
  Regex(std::string_view pattern, const Options& options);
  Regex(Regex&&) noexcept;
  ~Regex();

  // What is matched, with every option applied.
  const Node& syntax() const;

  // Whether a match can hold a line feed, so that the text must be searched whole.
  bool spans_lines() const;

  // The first line of `lines` that starts at or after `from` (a line's start) and holds a match: from its
  // first byte to its line feed, or to the end. Not for a regex that spans_lines().
  std::optional<Range> find_line(std::string_view lines, size_t from) const;

  // Appends each match in `text`: one line without its line feed, or a whole file if spans_lines().
  void find_all(std::string_view text, std::vector<Range>& matches) const;

  // Whether one line, without its line feed, holds a match.
  bool matches(std::string_view line) const;
};

}  // namespace lode::regex
