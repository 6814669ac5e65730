#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "regex/char_class.h"

namespace lode::regex {

// What (?flags) sets.
struct Flags {
  bool ignore_case = false;  // i
  bool line_anchors = true;  // m
  bool dot_all = false;      // s
  bool lazy = false;         // U
  bool unicode = true;       // u
  bool skip_spaces = false;  // x

  Folding folding() const {
    return !ignore_case ? Folding::None : unicode ? Folding::Unicode : Folding::Ascii;
  }
};

// A position in a pattern, and the parts of the syntax that stand for one character. Throws SyntaxError.
class Reader {
 public:
  explicit Reader(std::string_view pattern) : pattern_(pattern) {}

  size_t offset() const { return offset_; }
  std::string_view rest() const { return pattern_.substr(offset_); }
  bool at_end() const { return offset_ == pattern_.size(); }
  bool at(std::string_view text) const { return rest().starts_with(text); }
  void skip(size_t size) { offset_ += size; }
  bool take(std::string_view text);
  // Skips white space and comments, under (?x).
  void skip_ignored();

  [[noreturn]] void fail(std::string reason, size_t offset) const;

  // The next character, as it stands.
  char32_t read_plain();
  // The next character, or the one that the next escape stands for.
  char32_t read_character();
  // \w, \pL or the like, if that is next.
  std::optional<CharClass> read_class_escape();
  // From `[` to its `]`.
  CharClass read_brackets(size_t depth);

  Flags flags;
  bool saw_literal = false;
  bool saw_upper_case = false;
  size_t carriage_returns = 0;  // how many have been read

 private:
  char32_t note(char32_t code);
  char32_t read_escape();
  char32_t read_hex(size_t digits, size_t start);
  CharClass read_property(size_t start);
  std::optional<CharClass> read_posix_class();
  CharClass read_union(size_t start, size_t depth, bool is_first);
  CodeRange read_range();

  std::string_view pattern_;
  size_t offset_ = 0;
};

}  // namespace lode::regex
