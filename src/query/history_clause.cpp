#include "query/history_clause.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/parallel.h"
#include "history/history.h"
#include "query/phrase.h"
#include "query/words.h"
#include "source/path.h"
#include "text/tokenizer.h"

namespace lode::query {
namespace {

using history::CommitSet;
using history::History;

void sort_marks(std::vector<regex::Range>& ranges) {
  std::ranges::sort(ranges, {}, &regex::Range::begin);
  ranges.erase(std::ranges::unique(ranges, {}, &regex::Range::begin).begin(), ranges.end());
}

}  // namespace

HistoryClause::HistoryClause(const Context& context, const Histories& histories, const Node& term)
    : context_(context), histories_(histories), slop_(term.slop) {
  for (const Word& word : term.words.empty() ? std::vector{term.whole} : term.words)
    phrase_.emplace_back(word, term.ignores_case());
}

bool HistoryClause::find(std::string_view text, std::vector<regex::Range>* marks) const {
  PhraseMatcher matcher(phrase_, slop_);
  text::Tokenizer tokenizer(text);
  // A stop word becomes an empty token, which only the gap in a phrase accepts. Few tokens need that test.
  for (std::string_view token = tokenizer.next(); !token.empty(); token = tokenizer.next()) {
    const bool counts =
        std::ranges::any_of(phrase_, [&](const WordTest& word) { return word.accepts(token); });
    matcher.add(counts && is_stop_word(token) ? token.substr(0, 0) : token);
  }
  return matcher.finish([&](std::span<const std::string_view> tokens) {
    for (const std::string_view token : tokens) {
      const size_t begin = token.data() - text.data();
      if (marks != nullptr && !token.empty()) marks->push_back({begin, begin + token.size()});
    }
    return marks != nullptr;
  });
}

const CommitSet& HistoryClause::commits_in(const History& history) const {
  const std::scoped_lock guard(mutex_);
  for (const auto& [known, commits] : commits_) {
    if (known->shares_commits_with(history)) return commits;
  }
  constexpr size_t kBatch = 1024;
  const Anchor anchor = Anchor::longest_of(phrase_);
  std::vector<char> holds(history.commit_count());
  parallel_if_slow((holds.size() + kBatch - 1) / kBatch, [&](size_t batch, size_t) {
    context_.check_stop();
    std::string text;
    for (size_t commit = batch * kBatch; commit < std::min(holds.size(), (batch + 1) * kBatch); ++commit) {
      history.searchable_text(commit, text);
      holds[commit] = anchor.may_be_in(text) && find(text, nullptr) ? 1 : 0;
    }
  });
  return commits_[&history] = CommitSet(holds.begin(), holds.end());
}

index::FileSet HistoryClause::matches(const index::FileSet& within) const {
  index::FileSet files(within.size());
  index::FileSet unclaimed = within;
  for (const auto& history : histories_) {
    const index::FileSet own = context_.snapshot.under(history->placement().folder) & unclaimed;
    unclaimed -= own;
    const auto head = history->find("");
    if (!head || !own.any()) continue;
    for (const std::string& path : history->paths_holding(commits_in(*history), *head)) {
      if (const auto file = context_.snapshot.find(path); file && own.contains(*file)) files.insert(*file);
    }
  }
  return files;
}

std::vector<LogHit> HistoryClause::hits(std::span<const HistoryClause* const> clauses, index::FileId file,
                                        size_t most) {
  if (clauses.empty()) return {};
  const std::string_view path = clauses[0]->context_.snapshot.path(file);
  const Histories& histories = clauses[0]->histories_;
  const auto owner = std::ranges::find_if(
      histories, [&](const auto& history) { return source::is_within(path, history->placement().folder); });
  const auto head = owner != histories.end() ? (*owner)->find("") : std::nullopt;
  if (!head) return {};
  const History& history = **owner;
  std::vector<const CommitSet*> sets;
  for (const HistoryClause* clause : clauses) sets.push_back(&clause->commits_in(history));

  std::vector<LogHit> hits;
  for (history::LogEntry& entry : history.log(path, *head, {.follow_copies = false}).entries) {
    const history::Commit& commit = entry.commit;
    if (hits.size() == most) break;
    if (std::ranges::none_of(sets, [&](const CommitSet* set) { return (*set)[commit.number]; })) continue;
    std::string text = fmt::format("{} {}: {}", commit.day(), commit.author, commit.summary());
    for (std::string_view body = commit.message.substr(commit.summary().size()); !body.empty();) {
      const std::string_view line = source::take_until(body, '\n');
      if (std::ranges::any_of(clauses,
                              [&](const HistoryClause* clause) { return clause->find(line, nullptr); }))
        (text += " … ") += line.substr(0, line.find('\r'));
    }
    LogHit& hit = hits.emplace_back(LogHit{std::move(entry.commit), std::move(text)});
    hit.change = entry.change.value_or(history::Change());
    if (!hit.commit.parents.empty()) hit.parent = history.commit(hit.commit.parents[0]).id;
    for (const HistoryClause* clause : clauses) clause->find(hit.text, &hit.ranges);
    sort_marks(hit.ranges);
  }
  return hits;
}

}  // namespace lode::query
