// The tokens of the `full` field, which are OpenGrok's, except that an ideograph is a word by itself.
#pragma once

#include <cstddef>
#include <string_view>

namespace lode::text {

// Each is a token. Quotes, backticks and backslashes only separate, like white space.
inline constexpr std::string_view kPunctuationTokens = "!#$%&()*+,-./:;<=>?@[]^{|}~";

bool is_punctuation_token(char byte);
// Whether it is ASCII, and in no token.
bool is_separator(char byte);

// Yields words (a letter or `_`, then letters, digits and `_`), numbers (`12`, `1.5`) and punctuation.
class Tokenizer {
 public:
  // `from` lies between tokens.
  explicit Tokenizer(std::string_view text, size_t from = 0) : text_(text), at_(from) {}

  // The next token, as a part of the text; empty at the end.
  std::string_view next();

  // Where the last token ended.
  size_t position() const { return at_; }

 private:
  void skip_word();
  void skip_digits();

  std::string_view text_;
  size_t at_;
};

// A place between tokens from which at least `count` whole tokens come before the one that holds the byte
// `at`; or `floor`, which is such a place too, if that is nearer.
size_t tokens_back(std::string_view text, size_t at, size_t count, size_t floor = 0);

}  // namespace lode::text
