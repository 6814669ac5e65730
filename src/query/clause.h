// A query bound to a snapshot, as a tree of clauses.
#pragma once

#include <memory>
#include <stop_token>
#include <vector>

#include "base/error.h"
#include "index/snapshot.h"
#include "query/query.h"

namespace lode::query {

struct Context {
  const index::Snapshot& snapshot;
  index::FileSet scope;  // no other file is asked about
  std::stop_token stop;

  void check_stop() const {
    if (stop.stop_requested()) throw Cancelled();
  }
};

class Clause {
 public:
  // How matches() decides, from the quickest way to the slowest.
  enum class Cost : uint8_t { Postings, Catalog, Text };

  virtual ~Clause() = default;

  // Drops files that cannot match, as far as that is known already.
  virtual void narrow(index::FileSet& /*files*/) const {}
  virtual index::FileSet matches(const index::FileSet& within) const = 0;
  virtual Cost cost() const = 0;
};

std::unique_ptr<Clause> make_and(std::vector<std::unique_ptr<Clause>> clauses);
std::unique_ptr<Clause> make_or(std::vector<std::unique_ptr<Clause>> clauses);
std::unique_ptr<Clause> make_not(std::unique_ptr<Clause> clause);

std::unique_ptr<Clause> make_path_clause(const Context& context, const Node& term);
std::unique_ptr<Clause> make_type_clause(const Context& context, const Node& term);
// For project: and branch:.
std::unique_ptr<Clause> make_project_clause(const Context& context, const Node& term);

}  // namespace lode::query
