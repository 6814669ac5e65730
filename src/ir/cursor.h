#pragma once

#include <string_view>

#include "ir/lexer.h"
#include "ir/module.h"

namespace lode::ir {

// A position among a text's tokens. After fail(), every token is kEnd until recover(), so a parser unwinds
// through its ordinary paths and needs neither exceptions nor checks.
class Cursor {
 public:
  const Token& token() const { return token_; }
  Tok kind() const { return token_.kind; }
  bool at(Tok kind) const { return token_.kind == kind; }
  bool at(std::string_view word) const { return token_.text == word && token_.kind >= Tok::kWord; }

  void advance() {
    passed_end_ = token_.text.data() + token_.text.size();
    passed_line_ = token_.line;
    lexer_.next(token_);
  }

  template <typename Wanted>
  bool accept(const Wanted& wanted) {
    if (!at(wanted)) return false;
    advance();
    return true;
  }

  template <typename Wanted>
  void expect(const Wanted& wanted, std::string_view reason) {
    if (!accept(wanted)) fail(reason);
  }

  // Only the first failure counts. `reason` must outlive the module.
  [[gnu::cold]] void fail(std::string_view reason) {
    if (failed_) return;
    failed_ = true;
    problem_ = {offset(), token_.line, reason};
    resume_token_ = token_;
    resume_lexer_ = lexer_;
    token_.kind = Tok::kEnd;
    lexer_.stop();
  }

  bool failed() const { return failed_; }
  const Problem& problem() const { return problem_; }

  uint32_t offset() const { return token_.text.data() - text_.data(); }
  // Where the token before this one ends.
  uint32_t passed_offset() const { return passed_end_ - text_.data(); }
  // From `start` to the end of the token before this one.
  std::string_view text_since(uint32_t start) const {
    return text_.substr(start, std::max(start, passed_offset()) - start);
  }

  // Goes on from an offset on the current token's line.
  void seek(uint32_t offset) {
    lexer_.skip(text_.data() + offset - lexer_.rest().data());
    advance();
  }

 protected:
  void start(std::string_view text) {
    text_ = text;
    lexer_ = Lexer(text);
    token_ = {.text = text.substr(0, 0)};
    failed_ = false;
    advance();
    token_.starts_line = true;
  }

  // Returns to the token that failed.
  void recover() {
    failed_ = false;
    token_ = resume_token_;
    lexer_ = resume_lexer_;
    passed_end_ = token_.text.data();
    passed_line_ = token_.line;
  }

  uint32_t passed_line() const { return passed_line_; }
  const Lexer& lexer() const { return lexer_; }

 private:
  std::string_view text_;
  Lexer lexer_, resume_lexer_;
  Token token_, resume_token_;
  const char* passed_end_ = nullptr;
  uint32_t passed_line_ = 1;
  bool failed_ = false;
  Problem problem_;
};

}  // namespace lode::ir
