// Splits what was typed, and paths, into tokens.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "query/query.h"

namespace lode::query {

// Reads `\x` as x, and `\u0041` as A.
std::string unescape(std::string_view typed);

// A word that is not quoted: exact, or a wildcard if it has a `*` or `?` that is not escaped.
Word word_of(std::string_view typed);

// The `full` tokens of an exact word or a wildcard. `*` and `?` are wild only beside a letter or digit, or
// when there is nothing else; but stars alone are punctuation.
std::vector<Word> split_tokens(const Word& whole);

// Whether hist: leaves the token out, as OpenGrok does. It still takes up a position.
bool is_stop_word(std::string_view token);
// Drops those at either end of a phrase, and lets any token stand for the others.
std::vector<Word> without_stop_words(std::vector<Word> words);

// As in OpenGrok: `/` separates; a token ends at white space, or at a `.`, which is then a token too.
void split_path(std::string_view path, std::vector<std::string_view>& tokens);

}  // namespace lode::query
