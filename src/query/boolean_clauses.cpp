#include <algorithm>

#include "query/clause.h"

namespace lode::query {
namespace {

using index::FileSet;

// Asks its quick clauses first, so that the slow ones see few files.
class Junction : public Clause {
 public:
  explicit Junction(std::vector<std::unique_ptr<Clause>> clauses) : clauses_(std::move(clauses)) {
    std::ranges::stable_sort(clauses_, {}, &Clause::cost);
  }

  Cost cost() const override { return clauses_.empty() ? Cost::Postings : clauses_.back()->cost(); }

 protected:
  std::vector<std::unique_ptr<Clause>> clauses_;
};

class And : public Junction {
 public:
  using Junction::Junction;

  void narrow(FileSet& files) const override {
    for (const auto& clause : clauses_) clause->narrow(files);
  }

  FileSet matches(const FileSet& within) const override {
    FileSet files = within;
    narrow(files);
    for (const auto& clause : clauses_) files = clause->matches(files);
    return files;
  }
};

class Or : public Junction {
 public:
  using Junction::Junction;

  void narrow(FileSet& files) const override {
    FileSet any(files.size());
    for (const auto& clause : clauses_) {
      FileSet some = files;
      clause->narrow(some);
      any |= some;
    }
    files = std::move(any);
  }

  FileSet matches(const FileSet& within) const override {
    FileSet unmatched = within;
    for (const auto& clause : clauses_) unmatched -= clause->matches(unmatched);
    return within - unmatched;
  }
};

class Not : public Clause {
 public:
  explicit Not(std::unique_ptr<Clause> clause) : clause_(std::move(clause)) {}

  FileSet matches(const FileSet& within) const override { return within - clause_->matches(within); }
  Cost cost() const override { return clause_->cost(); }

 private:
  std::unique_ptr<Clause> clause_;
};

}  // namespace

std::unique_ptr<Clause> make_and(std::vector<std::unique_ptr<Clause>> clauses) {
  return std::make_unique<And>(std::move(clauses));
}
std::unique_ptr<Clause> make_or(std::vector<std::unique_ptr<Clause>> clauses) {
  return std::make_unique<Or>(std::move(clauses));
}
std::unique_ptr<Clause> make_not(std::unique_ptr<Clause> clause) {
  return std::make_unique<Not>(std::move(clause));
}

}  // namespace lode::query
