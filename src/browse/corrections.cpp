#include "browse/corrections.h"

#include <algorithm>

#include "browse/vocabulary.h"
#include "query/word_test.h"
#include "text/words.h"

namespace lode::browse {
namespace {

using query::Field;

std::vector<std::string> words_near(const View& view, Field field, const std::string& word, uint32_t edits,
                                    size_t most) {
  const query::WordTest test({.form = query::Word::Form::Fuzzy, .text = word, .edits = edits}, true);
  std::vector<index::Fragment> fragments = test.cover();
  // No piece of a short word need survive, and people seldom miss the first letter.
  if (fragments[0].choices.empty()) fragments = {start_of(word.substr(0, text::decode(word).size))};
  return common_words(view,
                      {field, fragments, [&](std::string_view term) { return test.accepts(term); }, most, 1});
}

void correct(const View& view, const query::Node& term, const query::Word& word, size_t most,
             std::vector<Correction>& corrections) {
  constexpr size_t kShortest = 3;
  constexpr size_t kShortestForTwoEdits = 6;
  const std::string& typed = word.text;
  if (word.form != query::Word::Form::Exact || typed.size() < kShortest ||
      typed.size() > index::Fragment::kMaxSize || text::is_digit(typed[0]) ||
      !std::ranges::all_of(typed, text::words::is_name_part))
    return;
  const auto spellings = [&](bool any_case) {
    const index::Fragment whole = index::Fragment::of(any_case ? text::fold(typed) : typed, any_case);
    return common_words(view, {term.field, {whole}, {}, most, 1});
  };
  if (!spellings(term.ignores_case()).empty()) return;
  std::vector<std::string> words = spellings(true);
  if (words.empty()) words = words_near(view, term.field, typed, 1, most);
  if (words.empty() && typed.size() >= kShortestForTwoEdits)
    words = words_near(view, term.field, typed, 2, most);
  if (!words.empty()) corrections.push_back({term.field, typed, std::move(words)});
}

}  // namespace

std::vector<Correction> did_you_mean(const View& whole, const query::Query& query, size_t most) {
  constexpr size_t kMostWords = 8;
  const NarrowView view(whole, whole.files_under("", query.uses(Field::Branch)));
  std::vector<Correction> corrections;
  size_t tried = 0;
  query::each_term(query.root, [&](const query::Node& term) {
    if (term.field > Field::Refs) return;
    for (const query::Word& word : term.field == Field::Defs ? std::vector{term.whole} : term.words) {
      if (++tried <= kMostWords) correct(view, term, word, most, corrections);
    }
  });
  return corrections;
}

}  // namespace lode::browse
