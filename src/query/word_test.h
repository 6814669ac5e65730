#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "index/shape.h"
#include "query/query.h"
#include "regex/regex.h"
#include "text/unicode.h"

namespace lode::query {

// Tells the tokens or names that a word stands for, and what they have in common. Threads may share one.
class WordTest {
 public:
  // Throws Error for a bad regex.
  WordTest(Word word, bool ignore_case);

  const Word& word() const { return word_; }
  bool is_exact() const { return word_.form == Word::Form::Exact; }
  bool ignores_case() const { return ignore_case_; }

  bool accepts(std::string_view token) const {
    if (!token.empty() && text::is_ascii(token[0])) {
      const auto first = static_cast<uint8_t>(text::to_lower(token[0]));
      if (first < lowest_first_ || first > highest_first_) return false;
    }
    return test(token);
  }

  // Each word that it accepts has one of these fragments. One with no choices stands for every word.
  std::vector<index::Fragment> cover() const;

  bool may_accept_number() const;

  // Text that each accepted token holds, but for the case of its letters; perhaps none.
  std::string anchor() const;

 private:
  bool test(std::string_view token) const;
  bool is_in_range(std::string_view token) const;
  bool is_near(std::string_view token) const;

  Word word_;
  bool ignore_case_;
  std::string text_, upper_;   // the word's, folded if case is ignored
  std::u32string characters_;  // of a fuzzy word
  std::shared_ptr<const regex::Regex> regex_;
  uint8_t lowest_first_ = 0, highest_first_ = 0xFF;  // bounds on an ASCII first byte, in lower case
};

// One for each of a term's tokens; or for all of it, in a field that has none.
std::vector<WordTest> tests_of(const Node& term);

// The regex that a `text:` or `re:` term stands for. Throws SyntaxError.
regex::Regex regex_of(const Node& term);

}  // namespace lode::query
