#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <set>
#include <span>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "index/snapshot.h"
#include "query/clause.h"
#include "query/history_clause.h"
#include "query/query.h"

namespace lode::query {

class TextClause;

// Ties go by path, so paging is stable.
enum class Order : uint8_t { Relevance, Path, Modified };

// One query over one snapshot, which must outlive it. Its calls throw Cancelled after a stop, and
// CorruptData. Threads may share one, once files() has been called.
class Search {
 public:
  // `scope` holds findable files. Reads postings, and no text. hist: needs the `histories` that cover it.
  Search(const index::Snapshot& snapshot, const Query& query, index::FileSet scope, std::stop_token stop = {},
         Histories histories = {});
  Search(const Search&) = delete;
  ~Search();

  const Context& context() const { return context_; }

  // Exactly those that match; but of a file that is the same on several branches, only the first.
  const index::FileSet& files();

  // The first `count` of them.
  std::vector<index::FileId> ranked(Order order, size_t count = SIZE_MAX);

  // The score of each of `ids`, which are the members of files().
  std::vector<double> relevance(std::span<const index::FileId> ids);

  // A term that is not negated, and whose matches are therefore shown.
  struct Shown {
    const TextClause* clause;
    float boost;
  };
  std::span<const Shown> shown() const { return shown_; }

  // The newest `most` commits of a file that hold a positive hist: term.
  std::vector<LogHit> log_hits(index::FileId file, size_t most = SIZE_MAX) const;

 private:
  std::unique_ptr<Clause> compile(const Node& node, bool is_positive, float boost);
  std::unique_ptr<Clause> compile_term(const Node& term, bool is_positive, float boost);

  Context context_;
  Histories histories_;
  std::vector<Shown> shown_;
  std::vector<const HistoryClause*> logged_;
  std::set<std::string> names_;  // the words that may be a file's name, folded
  std::unique_ptr<Clause> root_;
  std::optional<index::FileSet> files_;
};

// False only for a text that can be taken for an empty one: no term of the query matches in it.
std::function<bool(std::string_view text)> text_filter_for(const Query& query);

}  // namespace lode::query
