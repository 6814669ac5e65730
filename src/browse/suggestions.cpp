#include "browse/suggestions.h"

#include <algorithm>
#include <map>

#include "browse/vocabulary.h"
#include "query/word_test.h"
#include "source/path.h"
#include "text/unicode.h"

namespace lode::browse {
namespace {

using query::Field;

bool is_name_byte(char byte) { return text::is_word_byte(byte) || !text::is_ascii(byte); }

bool starts_like(std::string_view name, std::string_view prefix) {
  return name.size() >= prefix.size() &&
         std::ranges::equal(name.substr(0, prefix.size()), prefix, {}, text::to_lower, text::to_lower);
}

index::Fragment start_of(std::string_view prefix) {
  index::Fragment fragment = index::Fragment::of(text::fold(prefix), true);
  fragment.ends = false;
  return fragment;
}

std::vector<std::string> commonest(const std::map<std::string_view, size_t>& counts, size_t most) {
  std::vector<std::pair<std::string_view, size_t>> ranked(counts.begin(), counts.end());
  std::ranges::sort(ranked, {},
                    [](const auto& count) { return std::pair(SIZE_MAX - count.second, count.first); });
  std::vector<std::string> names;
  for (size_t i = 0; i < std::min(most, ranked.size()); ++i) names.emplace_back(ranked[i].first);
  return names;
}

std::vector<std::string> complete_path(const View& view, std::string_view prefix, size_t most) {
  std::map<std::string_view, size_t> counts;
  std::string_view folder;
  std::vector<size_t*> folder_counts;  // those that each file in `folder` adds to
  const index::FileSet files = view.snapshot.findable_files();
  for (const index::FileId file : files) {
    const std::string_view path = view.snapshot.path(file);
    const std::string_view name = source::base_name(path);
    if (const std::string_view parent = path.substr(0, path.size() - name.size()); parent != folder) {
      folder = parent;
      folder_counts.clear();
      for (std::string_view rest = folder; !rest.empty();) {
        if (const auto part = source::take_until(rest, '/'); starts_like(part, prefix))
          folder_counts.push_back(&counts[part]);
      }
    }
    for (size_t* count : folder_counts) ++*count;
    if (starts_like(name, prefix)) ++counts[name];
  }
  return commonest(counts, most);
}

std::vector<std::string> complete_type(const View& view, std::string_view prefix, size_t most) {
  std::vector<size_t> files_of(text::languages().size());
  const index::FileSet files = view.snapshot.findable_files();
  for (const index::FileId file : files) ++files_of[view.snapshot.language(file).id];
  std::map<std::string_view, size_t> counts;
  for (const text::Language& language : text::languages()) {
    for (const std::string_view type : language.types()) {
      if (files_of[language.id] > 0 && starts_like(type, prefix)) counts[type] += files_of[language.id];
    }
  }
  return commonest(counts, most);
}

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
      !std::ranges::all_of(typed, is_name_byte))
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

std::vector<std::string> complete(const View& view, Field field, std::string_view prefix, size_t most) {
  if (field == Field::Path) return complete_path(view, prefix, most);
  if (field == Field::Type) return complete_type(view, prefix, most);
  if (field > Field::Refs || prefix.empty() || prefix.size() > index::Fragment::kMaxSize ||
      !std::ranges::all_of(prefix, is_name_byte))
    return {};
  return common_words(view, {field, {start_of(prefix)}, {}, most, most});
}

WordAtCaret word_at(std::string_view text, size_t caret, Field box) {
  caret = std::min(caret, text.size());
  const std::string_view before = text.substr(0, caret);
  std::string_view term = before.substr(before.find_last_of(" \t(") + 1);
  if (term.starts_with('-') || term.starts_with('+') || term.starts_with('!')) term.remove_prefix(1);
  const size_t colon = term.find(':');
  const Field field = colon == term.npos ? box : query::find_field(term.substr(0, colon)).value_or(box);

  const auto is_part = [&](char byte) {
    return is_name_byte(byte) || (field == Field::Path && (byte == '.' || byte == '-' || byte == '+'));
  };
  size_t begin = caret, end = caret;
  while (begin > caret - term.size() && is_part(text[begin - 1])) --begin;
  while (end < text.size() && is_part(text[end])) ++end;
  return {field, begin, end, before.substr(begin)};
}

std::vector<Correction> did_you_mean(const View& view, const query::Query& query, size_t most) {
  constexpr size_t kMostWords = 8;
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
