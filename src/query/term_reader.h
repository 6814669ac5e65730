#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "query/query.h"
#include "text/unicode.h"

namespace lode::query {

// The lower half of the parser: a place in a query, and the terms that can be read there. Throws SyntaxError.
class TermReader {
 public:
  explicit TermReader(std::string_view text) : text_(text) {}

  std::string_view text() const { return text_; }
  size_t position() const { return at_; }
  void move_to(size_t position) { at_ = position; }
  bool done() const { return at_ == text_.size(); }
  char peek(size_t ahead = 0) const { return at_ + ahead < text_.size() ? text_[at_ + ahead] : '\0'; }

  void skip_space() { take_while(text::is_white_space); }
  std::string_view take_while(bool (*test)(char));

  // Whether `word` stands here by itself. Taking it also takes the space after it.
  bool at_word(std::string_view word) const;
  bool take_word(std::string_view word);

  // The letters here, if a single `:` follows them.
  std::string_view field_name() const;
  // `+`, `-` or `!`, if it is an operator here; else 0.
  char take_prefix();
  // 1, unless `^N` is here.
  float take_boost();

  // Whether a `)` that no word has opened is text: in `f(a, b)`, outside any group, it is.
  bool is_text_parenthesis(size_t depth) const { return depth == 0 && left_open_ > 0; }

  // Nothing, if it has no token.
  std::optional<Node> term(Field field, size_t depth);

  [[noreturn]] void fail(std::string reason) const { fail(std::move(reason), at_); }
  [[noreturn]] void fail(std::string reason, size_t position) const;

 private:
  bool ends_term(size_t position) const;
  size_t closing(char delimiter) const;
  void read_quoted(Node& term);
  bool read_regex(Node& term);
  bool read_range(Node& term);
  std::string_view read_word(Node& term, size_t depth);
  std::optional<Node> finished(Node term, size_t start);
  std::optional<Node> any_path(const Node& term, std::string_view typed, size_t start);
  void check(const Node& term, size_t start);

  std::string_view text_;
  size_t at_ = 0;
  size_t left_open_ = 0;  // parentheses, by earlier words
  size_t terms_ = 0;
  size_t patterns_ = 0;
};

}  // namespace lode::query
