// hist: finds the files whose commits hold a term. Each term may be in a different commit.
#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <span>
#include <string>
#include <vector>

#include "history/commit.h"
#include "query/clause.h"
#include "query/word_test.h"

namespace lode::history {
class History;
}

namespace lode::query {

// Innermost first, so a file belongs to the first whose folder holds it.
using Histories = std::vector<std::shared_ptr<const history::History>>;

// A commit that matches. It lasts as long as its search.
struct LogHit {
  history::Commit commit;
  std::string text;  // "2024-05-01 Ann Author: the summary", and any other line of the message that matches
  std::vector<regex::Range> ranges;  // in order and apart
  history::Change change;
  std::string_view parent;  // the id of the first, or ""
};

class HistoryClause : public Clause {
 public:
  HistoryClause(const Context& context, const Histories& histories, const Node& term);

  index::FileSet matches(const index::FileSet& within) const override;
  Cost cost() const override { return Cost::Catalog; }

  // A file's newest commits that any of them matches.
  static std::vector<LogHit> hits(std::span<const HistoryClause* const> clauses, index::FileId file,
                                  size_t most);

 private:
  // Adds the tokens of each match to `marks`, unless that is null.
  bool find(std::string_view text, std::vector<regex::Range>* marks) const;
  const std::vector<bool>& commits_in(const history::History& history) const;

  const Context& context_;
  const Histories& histories_;
  std::vector<WordTest> phrase_;
  uint32_t slop_;

  mutable std::mutex mutex_;
  mutable std::map<const history::History*, std::vector<bool>> commits_;
};

}  // namespace lode::query
