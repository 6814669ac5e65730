#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "index/passage.h"
#include "query/block_set.h"
#include "query/clause.h"
#include "regex/regex.h"

namespace lode::query {

using regex::Range;

// Which of a passage's matches a caller needs. It may get more.
enum class Wanted : uint8_t {
  Any,
  Lines,  // a range, perhaps an empty one, on each line that has a match
  All,
};

// A clause that matches places in a file's text. Its constructor finds the blocks where it may.
class TextClause : public Clause {
 public:
  void narrow(index::FileSet& files) const final { files &= files_; }
  index::FileSet matches(const index::FileSet& within) const final;
  Cost cost() const final { return sure_ ? Cost::Text : Cost::Postings; }

  const BlockSet& candidates() const { return candidates_; }
  // The blocks that must be read together with the next, since a match may cross to it.
  const BlockSet& joins() const { return joins_; }

  // Appends its matches, in any order. Threads may call it at once.
  virtual void find(index::Passage& passage, Wanted wanted, std::vector<Range>& ranges) const = 0;

  // The files that have a weight: how much each is about this clause.
  index::FileSet weighed(const index::FileSet& within) const;
  float weight(const index::Document& document) const;

 protected:
  TextClause(const Context& context, const Node& term);

  // A constructor calls this once it has filled in the sets.
  void settle() { files_ = candidates_.files(context_.scope); }

  virtual bool holds_in(const index::Document& document, index::Passage& passage) const;

  // Whether the region that the term asks for, if any, holds the byte at `offset`.
  bool is_in_region(index::Passage& passage, size_t offset) const;
  // The first such offset that is not before `from`; or npos.
  size_t next_in_region(index::Passage& passage, size_t from) const;

  const Context& context_;
  std::optional<text::Region> region_;
  BlockSet candidates_, joins_;
  std::optional<BlockSet> sure_;  // the candidates that need no reading; if not given, all of them
  BlockSet as_typed_, defining_, mainly_defining_;  // these only rank

 private:
  index::FileSet files_;  // those of the scope that have a candidate block
};

text::Region region_at(index::Passage& passage, size_t offset);

std::unique_ptr<TextClause> make_token_clause(const Context& context, const Node& term);
std::unique_ptr<TextClause> make_regex_clause(const Context& context, const Node& term);
std::unique_ptr<TextClause> make_defs_clause(const Context& context, const Node& term);
std::unique_ptr<TextClause> make_ir_clause(const Context& context, const Node& term);

}  // namespace lode::query
