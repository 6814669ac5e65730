// The clauses that a file's entry in the catalog answers.

#include <algorithm>
#include <bitset>
#include <optional>

#include "query/clause.h"
#include "query/phrase.h"
#include "query/word_test.h"
#include "query/words.h"
#include "regex/literal.h"
#include "source/glob.h"
#include "text/unicode.h"

namespace lode::query {
namespace {

using index::FileId;
using index::FileSet;

class PathClause : public Clause {
 public:
  PathClause(const Context& context, const Node& term)
      : context_(context), slop_(term.slop), phrase_(tests_of(term)) {
    anchor_.emplace(Anchor::longest_of(phrase_));
    if (term.whole.form == Word::Form::Wildcard) {
      glob_.emplace(term.whole.text, term.ignores_case());
    } else if (const std::string& first = phrase_[0].word().text;
               phrase_[0].is_exact() && first.size() > 1 && first[0] == '.') {
      // `.c` is a token in `a/.c`, and two in `a.c`.
      as_ending_ = {WordTest({.text = "."}, false), WordTest({.text = first.substr(1)}, term.ignores_case())};
      as_ending_.insert(as_ending_.end(), phrase_.begin() + 1, phrase_.end());
    }
  }

  FileSet matches(const FileSet& within) const override {
    FileSet files(within.size());
    std::vector<std::string_view> tokens;
    PhraseMatcher matcher(phrase_, slop_);
    PhraseMatcher ending_matcher(as_ending_, slop_);
    const auto holds = [&](PhraseMatcher& phrase) {
      for (const std::string_view token : tokens) phrase.add(token);
      return phrase.finish([](auto) { return false; });
    };
    for (const FileId file : within) {
      const std::string_view path = context_.snapshot.path(file);
      if (glob_ && glob_->covers(path)) {
        files.insert(file);
      } else if (anchor_->may_be_in(path)) {
        split_path(path, tokens);
        if (holds(matcher) || (!as_ending_.empty() && holds(ending_matcher))) files.insert(file);
      }
    }
    context_.check_stop();
    return files;
  }

  Cost cost() const override { return Cost::Catalog; }

 private:
  const Context& context_;
  uint32_t slop_;
  std::vector<WordTest> phrase_, as_ending_;
  std::optional<Anchor> anchor_;
  std::optional<source::Glob> glob_;
};

class TypeClause : public Clause {
 public:
  TypeClause(const Context& context, const Node& term) : snapshot_(context.snapshot) {
    const WordTest test(term.whole, true);
    for (const text::Language& language : text::languages()) {
      chosen_[language.id] =
          std::ranges::any_of(language.types(), [&](std::string_view type) { return test.accepts(type); });
    }
  }

  FileSet matches(const FileSet& within) const override {
    FileSet files(within.size());
    for (const FileId file : within) {
      if (chosen_[snapshot_.language(file).id]) files.insert(file);
    }
    return files;
  }

  Cost cost() const override { return Cost::Catalog; }

 private:
  const index::Snapshot& snapshot_;
  std::bitset<256> chosen_;
};

}  // namespace

std::unique_ptr<Clause> make_path_clause(const Context& context, const Node& term) {
  return std::make_unique<PathClause>(context, term);
}
std::unique_ptr<Clause> make_type_clause(const Context& context, const Node& term) {
  return std::make_unique<TypeClause>(context, term);
}

}  // namespace lode::query
