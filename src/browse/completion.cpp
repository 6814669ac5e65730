#include "browse/completion.h"

#include <algorithm>
#include <bit>
#include <unordered_map>

#include "base/hash.h"
#include "browse/vocabulary.h"
#include "history/history.h"
#include "query/text_clause.h"
#include "query/words.h"
#include "text/tokenizer.h"
#include "text/unicode.h"
#include "text/words.h"

namespace lode::browse {
namespace {

using query::Field;

using text::words::is_name_part;

bool starts_like(std::string_view name, std::string_view prefix) {
  return name.size() >= prefix.size() &&
         std::ranges::equal(name.substr(0, prefix.size()), prefix, {}, text::to_lower, text::to_lower);
}

using NameCounts = std::vector<std::pair<std::string_view, size_t>>;  // a name may repeat

std::vector<std::string> commonest(const NameCounts& counts, size_t most) {
  // Linux has 9,000 paths to count for `s`, and a node for each would be most of the time.
  NameCounts sums(std::bit_ceil(2 * counts.size() + 1));
  for (const auto& [name, count] : counts) {
    size_t slot = hash64(name);
    while (sums[slot &= sums.size() - 1].second > 0 && sums[slot].first != name) ++slot;
    sums[slot] = {name, sums[slot].second + count};
  }
  std::erase_if(sums, [](const auto& sum) { return sum.second == 0; });
  std::vector<std::string> names(std::min(most, sums.size()));
  std::ranges::partial_sort(sums, sums.begin() + std::ssize(names), {},
                            [](const auto& sum) { return std::pair(SIZE_MAX - sum.second, sum.first); });
  for (size_t i = 0; i < names.size(); ++i) names[i] = sums[i].first;
  return names;
}

std::vector<std::string> complete_path(const View& view, std::string_view prefix, size_t most) {
  const index::Snapshot& snapshot = view.snapshot;
  NameCounts counts;
  const auto add = [&](const index::Catalog* catalog, const index::FileSet& its_files) {
    if (catalog == nullptr || prefix.empty()) return;
    for (const auto& [name, first, last] : catalog->path_parts().starting_with(prefix[0])) {
      if (!starts_like(name, prefix)) continue;
      const size_t files =
          its_files.count(snapshot.id_of({catalog, first}), snapshot.id_of({catalog, last}) + 1);
      if (files > 0) counts.emplace_back(name, files);
    }
  };
  const index::FileSet files = snapshot.findable_files();
  index::FileSet recent(files.size());
  for (uint32_t row = 0; snapshot.recent() && row < snapshot.recent()->size(); ++row)
    recent.insert(snapshot.id_of({snapshot.recent().get(), row}));
  add(snapshot.base().get(), files - recent);
  add(snapshot.recent().get(), files & recent);
  return commonest(counts, most);
}

// From the latest commits of the repositories that hold the view's files.
std::vector<std::string> complete_history(const View& view, std::string_view prefix, size_t most) {
  constexpr size_t kCommits = 2000;
  std::unordered_map<std::string, size_t> counts;
  for (const auto& history : view.workspace.histories()
                                 .covering(view.snapshot, view.snapshot.findable_files(), view.stop)
                                 .histories) {
    const auto head = history->find("");
    if (!head) continue;
    const history::LogPage log = history->log(history->placement().folder, *head, {.count = kCommits});
    for (const history::LogEntry& entry : log.entries) {
      text::Tokenizer tokens(entry.commit.message);
      for (std::string_view token = tokens.next(); !token.empty(); token = tokens.next()) {
        if (starts_like(token, prefix) && !query::is_stop_word(token)) ++counts[text::fold(token)];
      }
    }
  }
  return commonest({counts.begin(), counts.end()}, most);
}

// Visits the words that a passage has in a field.
template <typename Visit>
void each_word(index::Passage& passage, Field field, const Visit& visit) {
  if (field == Field::Defs) {
    for (const symbols::Definition& definition : passage.definitions()) visit(definition.name);
    return;
  }
  const text::Language& language = passage.language();
  const bool needs_code = field == Field::Refs && !language.every_word_is_reference();
  text::Tokenizer tokens(passage.text());
  for (std::string_view token = tokens.next(); !token.empty(); token = tokens.next()) {
    if (!needs_code || (query::region_at(passage, tokens.position() - 1) == text::Region::Code &&
                        !language.is_keyword(token)))
      visit(token);
  }
}

std::vector<std::string> complete_from_text(const View& view, const index::FileSet& files, Field field,
                                            std::string_view prefix, size_t most) {
  std::unordered_map<std::string, size_t> counts;
  index::Passage passage;
  for (const index::FileId file : files) {
    const index::Document document = view.snapshot.document(file);
    if (document.size() == 0) continue;
    passage.load(*document.segment, document.blocks);
    each_word(passage, field, [&](std::string_view word) {
      if (starts_like(word, prefix)) ++counts[field == Field::Full ? text::fold(word) : std::string(word)];
    });
  }
  return commonest({counts.begin(), counts.end()}, most);
}

std::vector<std::string> complete_type(const View& view, std::string_view prefix, size_t most) {
  std::vector<size_t> files_of(text::languages().size());
  const index::FileSet files = view.snapshot.findable_files();
  for (const index::FileId file : files) ++files_of[view.snapshot.language(file).id];
  NameCounts counts;
  for (const text::Language& language : text::languages()) {
    for (const std::string_view type : language.types()) {
      if (files_of[language.id] > 0 && starts_like(type, prefix))
        counts.emplace_back(type, files_of[language.id]);
    }
  }
  return commonest(counts, most);
}

}  // namespace

std::vector<std::string> complete(const View& whole, Field field, std::string_view prefix, size_t most) {
  const NarrowView view(whole, whole.files_under(""));
  if (field == Field::Path) return complete_path(view, prefix, most);
  if (field == Field::Hist && !prefix.empty()) return complete_history(view, prefix, most);
  if (field == Field::Type) return complete_type(view, prefix, most);
  if (field > Field::Refs || prefix.empty() || prefix.size() > index::Fragment::kMaxSize ||
      !std::ranges::all_of(prefix, is_name_part))
    return {};
  return common_words(view, {field, {start_of(prefix)}, {}, most, most});
}

std::vector<std::string> complete_within(const View& view, const index::FileSet& files, Field field,
                                         std::string_view prefix, size_t most) {
  // The dictionary would be read to its end for the words of so little text.
  constexpr uint64_t kLittleText = 2 << 20;
  uint64_t size = 0;
  for (auto file = files.begin(); file != files.end() && size <= kLittleText; ++file)
    size += view.snapshot.document(*file).size();
  // starts_like() folds ASCII alone.
  if (size <= kLittleText && field <= Field::Refs && !prefix.empty() &&
      std::ranges::all_of(prefix, text::is_word_byte))
    return complete_from_text(view, files, field, prefix, most);
  return complete(NarrowView(view, files), field, prefix, most);
}

WordAtCaret word_at(std::string_view text, size_t caret, Field box) {
  caret = std::min(caret, text.size());
  const std::string_view before = text.substr(0, caret);
  std::string_view term = before.substr(before.find_last_of(" \t(") + 1);
  if (term.starts_with('-') || term.starts_with('+') || term.starts_with('!')) term.remove_prefix(1);
  const size_t colon = term.find(':');
  const Field field = colon == term.npos ? box : query::find_field(term.substr(0, colon)).value_or(box);

  const auto is_part = [&](char byte) {
    return is_name_part(byte) || (field == Field::Path && (byte == '.' || byte == '-' || byte == '+'));
  };
  size_t begin = caret, end = caret;
  while (begin > caret - term.size() && is_part(text[begin - 1])) --begin;
  while (end < text.size() && is_part(text[end])) ++end;
  return {field, begin, end, before.substr(begin)};
}

}  // namespace lode::browse
