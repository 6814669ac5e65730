#include "query/search.h"

#include <algorithm>

#include "query/phrase.h"
#include "query/projects.h"
#include "query/text_clause.h"
#include "source/path.h"
#include "text/unicode.h"

namespace lode::query {

using index::FileId;

Search::Search(const index::Snapshot& snapshot, const Query& query, index::FileSet scope,
               std::stop_token stop, Histories histories)
    : context_{snapshot, std::move(scope), std::move(stop)},
      histories_(std::move(histories)),
      root_(compile(query.root, true, 1)) {}

Search::~Search() = default;

std::unique_ptr<Clause> Search::compile(const Node& node, bool is_positive, float boost) {
  boost *= node.boost;
  if (node.kind == Node::Kind::Term) return compile_term(node, is_positive, boost);
  if (node.kind == Node::Kind::Not) return make_not(compile(node.children[0], !is_positive, boost));
  std::vector<std::unique_ptr<Clause>> clauses;
  clauses.reserve(node.children.size());
  for (const Node& child : node.children) clauses.push_back(compile(child, is_positive, boost));
  return node.kind == Node::Kind::And ? make_and(std::move(clauses)) : make_or(std::move(clauses));
}

std::unique_ptr<Clause> Search::compile_term(const Node& term, bool is_positive, float boost) {
  const auto shown = [&](std::unique_ptr<TextClause> clause) {
    if (is_positive) shown_.push_back({clause.get(), boost});
    return clause;
  };
  if (is_positive && term.whole.form == Word::Form::Exact && term.field <= Field::Path)
    names_.insert(text::fold(term.whole.text));
  switch (term.field) {
    case Field::Full:
    case Field::Refs:
      return shown(make_token_clause(context_, term));
    case Field::Defs:
      return shown(make_defs_clause(context_, term));
    case Field::Text:
    case Field::Re:
      return shown(make_regex_clause(context_, term));
    case Field::Ir:
      return shown(make_ir_clause(context_, term));
    case Field::Path:
      return make_path_clause(context_, term);
    case Field::Type:
      return make_type_clause(context_, term);
    case Field::Project:
    case Field::Branch:
      return make_project_clause(context_, term);
    case Field::Hist:
      break;
  }
  auto clause = std::make_unique<HistoryClause>(context_, histories_, term);
  if (is_positive) logged_.push_back(clause.get());
  return clause;
}

const index::FileSet& Search::files() {
  if (!files_) files_ = without_repeats(context_.snapshot, root_->matches(context_.scope));
  return *files_;
}

std::vector<LogHit> Search::log_hits(FileId file, size_t most) const {
  return HistoryClause::hits(logged_, file, most);
}

std::vector<double> Search::relevance(std::span<const FileId> ids) {
  const index::Snapshot& snapshot = context_.snapshot;
  std::vector<double> scores(ids.size());
  for (const auto& [clause, boost] : shown_) {
    auto at = ids.begin();
    for (const FileId file : clause->weighed(files())) {
      if (*at != file) at = std::lower_bound(at, ids.end(), file);
      scores[at++ - ids.begin()] += static_cast<double>(boost) * clause->weight(snapshot.document(file));
    }
  }
  // Reading every path would be most of the time that a common word takes.
  const bool by_name = ids.size() <= 5000 && !names_.empty();
  for (size_t i = 0; i < ids.size(); ++i) {
    if (by_name) {
      const std::string name = text::fold(source::base_name(snapshot.path(ids[i])));
      if (names_.contains(name) || names_.contains(name.substr(0, name.find('.')))) scores[i] += 100;
    }
    if (snapshot.is_minor(ids[i])) scores[i] = -1 / (1 + scores[i]);
  }
  return scores;
}

std::vector<FileId> Search::ranked(Order order, size_t count) {
  std::vector<FileId> ids = files().members();
  count = std::min(count, ids.size());
  if (order != Order::Path && count > 0) {
    const std::vector<double> scores = order == Order::Relevance ? relevance(ids) : std::vector<double>();
    std::vector<std::pair<double, FileId>> keyed(ids.size());
    for (size_t i = 0; i < ids.size(); ++i) {
      keyed[i] = {
          scores.empty() ? -static_cast<double>(context_.snapshot.stamp(ids[i]).modified) : -scores[i],
          ids[i]};
    }
    std::partial_sort(keyed.begin(), keyed.begin() + static_cast<ptrdiff_t>(count), keyed.end());
    for (size_t i = 0; i < count; ++i) ids[i] = keyed[i].second;
  }
  ids.resize(count);
  return ids;
}

std::function<bool(std::string_view)> text_filter_for(const Query& query) {
  std::vector<Anchor> anchors;
  std::vector<std::shared_ptr<regex::Regex>> regexes;
  bool takes_all = false;
  each_term(query.root, [&](const Node& term) {
    if (term.field == Field::Full || term.field == Field::Refs) {
      anchors.push_back(Anchor::longest_of(tests_of(term)));
    } else if (term.field == Field::Defs && term.whole.form == Word::Form::Exact) {
      // ctags may put a name together, but not a word of it.
      const std::string& name = term.whole.text;
      const std::string last(std::find_if_not(name.rbegin(), name.rend(), text::is_word_byte).base(),
                             name.end());
      takes_all |= last.empty();
      if (!last.empty()) anchors.push_back(Anchor::longest_of({{WordTest({.text = last}, true)}}, false));
    } else if (term.field == Field::Text || term.field == Field::Re) {
      takes_all |= regexes.emplace_back(std::make_shared<regex::Regex>(regex_of(term)))->spans_lines();
    } else {
      takes_all |= term.field == Field::Defs || term.field == Field::Ir;
    }
  });
  if (takes_all) return {};
  return [anchors, regexes](std::string_view text) {
    return std::ranges::any_of(anchors, [&](const Anchor& anchor) { return anchor.may_be_in(text); }) ||
           std::ranges::any_of(regexes,
                               [&](const auto& regex) { return regex->find_line(text, 0).has_value(); });
  };
}

}  // namespace lode::query
