#pragma once

#include <memory>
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

// Where a group that took no part in a match is.
inline constexpr Range kUnmatched{std::string_view::npos, std::string_view::npos};

// Patterns past these limits are refused.
inline constexpr size_t kMaxPatternSize = 2 << 20;  // bytes in all; also characters, with repeats spelled out
inline constexpr size_t kMaxNesting = 250;
inline constexpr uint32_t kMaxRepeat = 1000;  // nested counts multiply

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
  // first byte to its line feed, or to the end. Sets `matches`, if given, to what find_all() gives for it.
  // Not for a regex that spans_lines().
  std::optional<Range> find_line(std::string_view lines, size_t from,
                                 std::vector<Range>* matches = nullptr) const;

  // Appends each match in `text`: one line without its line feed, or a whole file if spans_lines().
  void find_all(std::string_view text, std::vector<Range>& matches) const;

  // Whether one line, without its line feed, holds a match.
  bool matches(std::string_view line) const;

  // The name of each group, or "" for one without; the first is the whole match.
  const std::vector<std::string>& group_names() const;

  // Sets `groups` to where each group is in a match that find_all() gave for `text`.
  void find_groups(std::string_view text, Range match, std::vector<Range>& groups) const;

 private:
  class Matcher;
  std::unique_ptr<const Matcher> matcher_;
};

}  // namespace lode::regex
