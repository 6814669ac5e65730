#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "browse/view.h"
#include "index/shape.h"
#include "query/query.h"

namespace lode::browse {

struct WordRequest {
  query::Field field;                             // Defs, Refs, or any other for the whole text
  std::vector<index::Fragment> fragments;         // a word has one of these,
  std::function<bool(std::string_view)> accepts;  // and passes this, if it is given
  size_t most;
  size_t enough;  // once it has this many, rarer words are not looked for
};

// What each word has that starts with `prefix`, in any case.
index::Fragment start_of(std::string_view prefix);

// About the commonest such words that the view's files hold, the commonest first.
//
// Linux has hundreds of thousands of words that start with `s`. But a leaf of a lexicon tells how many
// postings it has, so the leaves with common words are found without reading the rest. Those figures count
// hidden files too, so within limits every leaf is read, and the order is exact.
std::vector<std::string> common_words(const View& view, const WordRequest& request);

}  // namespace lode::browse
