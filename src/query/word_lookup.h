// From tokens to the terms that hold them. A word is a term, or what follows the digits in one: `0x1f` holds
// `0` and `x1f`. A number starts a term, and `1.5` spans two. Punctuation starts a pair.
#pragma once

#include <functional>
#include <optional>
#include <string_view>
#include <vector>

#include "index/lexicon.h"
#include "query/requirement.h"
#include "query/word_test.h"

namespace lode::query {

// The pair of a dot and a digit. A block without it has no decimal.
index::Fragment decimal_point();

// Whether it is one exact number, such as 1.5. For that, use requirement() rather than scan().
bool is_decimal(const WordTest& test);

// How a term bears on the token that is sought.
enum class Evidence : uint8_t {
  Word,         // it is such a token
  AfterDigits,  // it ends in one
  Punctuation,  // it starts with one
  Digits,       // it starts with one, unless those digits are part of a decimal
  InDecimal,    // its digits may be part of one
  Possible,     // only the text can tell
};

class WordLookup {
 public:
  using Visit = std::function<void(std::string_view token, Evidence, const index::Postings&)>;

  explicit WordLookup(const WordTest& test);

  // What a block that holds such a token meets.
  Requirement requirement() const;

  // Visits each term of a lexicon that may hold such a token, perhaps more than once.
  void scan(const index::Lexicon& lexicon, const Visit& visit) const;

 private:
  struct Probe {
    Evidence evidence;
    index::Shape shape;
  };

  void add_words();
  void add_numbers();
  void add_punctuation();

  const WordTest& test_;
  std::vector<Probe> probes_;
  std::optional<index::Alphabet> overlong_;  // the narrowest of the overlong words that may hold such a token
};

}  // namespace lode::query
