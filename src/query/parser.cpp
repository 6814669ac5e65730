#include <fmt/core.h>

#include <algorithm>

#include "base/error.h"
#include "query/kinds.h"
#include "query/query.h"
#include "query/term_reader.h"
#include "text/language.h"
#include "text/unicode.h"

namespace lode::query {
namespace {

using Kind = Node::Kind;

Node joined(Kind kind, std::vector<Node> children) {
  if (children.size() == 1) return std::move(children[0]);
  return {.kind = kind, .children = std::move(children)};
}

// Gives each term the modifiers of the groups around it, of which the innermost wins.
void hand_down(Node& node, Modifiers outer) {
  if (node.stated.match_case) outer.match_case = node.stated.match_case;
  if (node.stated.region) outer.region = node.stated.region;
  if (!node.stated.kinds.empty()) outer.kinds = node.stated.kinds;
  for (Node& child : node.children) hand_down(child, outer);
  if (node.kind == Kind::Term) node.modifiers = std::move(outer);
}

class Parser {
 public:
  explicit Parser(std::string_view text) : in_(text) {}

  Query parse(Field field) {
    if (in_.text().size() > kMaxQuerySize) {
      throw SyntaxError(fmt::format("a query may be {} KiB long at most", kMaxQuerySize >> 10),
                        in_.text().substr(0, 40), 0);
    }
    in_.skip_space();
    if (in_.done()) in_.fail("the query is empty");
    const size_t start = in_.position();
    if (in_.take_word("*") && in_.done()) {
      if (field == Field::Full) return {};
    }
    in_.move_to(start);
    std::optional<Node> root = group(field, 0);
    if (!in_.done()) in_.fail("this ) closes nothing");
    if (!root) in_.fail(R"(there is no word to search for; text:"…" finds any characters)", start);
    hand_down(*root, {});
    each_term(*root, [&](const Node& term) {
      hint_at_type(term);
      hint_at_path(term);
    });
    Query query{std::move(*root), std::move(hints_)};
    if (kind_at_ && !query.uses(Field::Defs))
      in_.fail("kind: applies to defs:, and the query has none", *kind_at_);
    return query;
  }

 private:
  // Nothing, if none of its words has a token.
  std::optional<Node> group(Field field, size_t depth) {
    Modifiers stated;
    std::vector<Node> choices;
    do {
      std::vector<Node> clauses = all(field, depth, stated);
      if (!clauses.empty()) choices.push_back(joined(Kind::And, std::move(clauses)));
    } while (take_operator("OR", "||"));
    if (choices.empty()) return std::nullopt;
    Node node = joined(Kind::Or, std::move(choices));
    if (stated.empty()) return node;
    if (!node.stated.empty() || node.boost != 1) node = {.children = {std::move(node)}};
    node.stated = std::move(stated);
    return node;
  }

  std::vector<Node> all(Field field, size_t depth, Modifiers& stated) {
    std::vector<Node> clauses;
    size_t previous = in_.text().npos;
    do {
      in_.skip_space();
      if (ends_clauses(depth) || in_.at_word("AND") || in_.at_word("&&")) in_.fail("a word is missing here");
      const size_t start = in_.position();
      if (take_modifier(stated)) continue;
      if (std::optional<Node> node = clause(field, depth)) clauses.push_back(std::move(*node));
      hint_at_negation(previous, start);
      previous = start;
    } while (take_operator("AND", "&&") || !ends_clauses(depth));
    return clauses;
  }

  bool ends_clauses(size_t depth) const {
    return in_.done() || (in_.peek() == ')' && !in_.is_text_parenthesis(depth)) || in_.at_word("OR") ||
           in_.at_word("||");
  }

  bool take_operator(std::string_view word, std::string_view symbol) {
    in_.skip_space();
    return in_.take_word(word) || in_.take_word(symbol);
  }

  bool take_modifier(Modifiers& stated) {
    const size_t start = in_.position();
    const std::string_view name = in_.field_name();
    if (name != "case" && name != "in" && name != "kind") return false;
    in_.move_to(start + name.size() + 1);
    const std::string_view value = in_.take_while(text::is_word_byte);
    if (value.empty()) {
      in_.move_to(start);
      return false;
    }
    if (name == "kind") {
      stated.kinds.emplace_back(value);
      kind_at_ = start;
      if (!is_usual_kind(value)) {
        hints_.push_back(
            fmt::format("{} is not a usual kind, such as function, method, class, struct, enum, "
                        "typedef, member, variable or macro",
                        value));
      }
    } else if (name == "case") {
      if (value != "yes" && value != "no") in_.fail("write case:yes or case:no", start);
      stated.match_case = value == "yes";
    } else {
      if (value != "code" && value != "comment" && value != "string")
        in_.fail("write in:code, in:comment or in:string", start);
      stated.region = value == "code"     ? text::Region::Code
                      : value == "string" ? text::Region::String
                                          : text::Region::Comment;
    }
    return true;
  }

  std::optional<Node> clause(Field field, size_t depth) {
    if (depth > kMaxDepth) in_.fail(fmt::format("a query may nest {} deep at most", kMaxDepth));
    const char prefix = in_.take_word("NOT") ? '-' : in_.take_prefix();
    if (prefix == 0) return operand(field, depth);
    if (ends_clauses(depth)) in_.fail("a word is missing here");
    const size_t start = in_.position();
    if (Modifiers unused; take_modifier(unused)) in_.fail("a modifier takes no operator", start);
    std::optional<Node> node =
        prefix == '+' ? operand(field, depth) : clause(field, depth + (in_.at_word("NOT") ? 1 : 0));
    if (!node || prefix == '+') return node;
    return Node{.kind = Kind::Not, .children = {std::move(*node)}};
  }

  std::optional<Node> operand(Field field, size_t depth) {
    if (in_.take_word("*:*")) return Node();
    field = take_field().value_or(field);
    const size_t start = in_.position();
    if (in_.peek() != '(' || in_.peek(1) == ')') return in_.term(field, depth);
    in_.move_to(start + 1);
    in_.skip_space();
    std::optional<Node> node = in_.done() ? std::nullopt : group(field, depth + 1);
    if (in_.done()) in_.fail("this ( is not closed", start);
    in_.move_to(in_.position() + 1);
    const float boost = in_.take_boost();
    if (node) node->boost *= boost;
    return node;
  }

  std::optional<Field> take_field() {
    const size_t start = in_.position();
    const std::string_view name = in_.field_name();
    if (name.empty()) return std::nullopt;
    const std::optional<Field> field = find_field(name);
    in_.move_to(start + name.size() + 1);
    // Lucene allows a space here; but `text: ` and its like are more often what is sought.
    if (field && *field <= Field::Project) in_.skip_space();
    const bool has_value = !in_.done() && !text::is_white_space(in_.peek()) && in_.peek() != ')';
    if (field && has_value) return field;
    if (!field && has_value && text::is_word_byte(in_.peek())) {
      hints_.push_back(
          fmt::format("{}: is not a field, so it is searched for as text; the fields are full, defs, refs, "
                      "path, hist, type, project, branch, text, re and ir",
                      name));
    }
    in_.move_to(start);
    return std::nullopt;
  }

  // After `return -EINVAL`, where the clauses start at these places.
  void hint_at_negation(size_t previous, size_t start) {
    const std::string_view text = in_.text();
    if (previous == text.npos || (text[start] != '-' && text[start] != '!')) return;
    const std::string_view both = text.substr(previous, in_.position() - previous);
    if (!text::is_word_byte(in_.text()[start + 1 < text.size() ? start + 1 : start]) ||
        both.find_first_of(":\"(") != both.npos)
      return;
    hints_.push_back(fmt::format("{0} leaves out the files that hold {1}; to find the phrase, write \"{2}\"",
                                 both.substr(start - previous), both.substr(start - previous + 1), both));
  }

  void hint_at_type(const Node& term) {
    if (term.field != Field::Type || term.whole.form != Word::Form::Exact) return;
    const std::string name = text::fold(term.whole.text);
    const auto is_named = [&](const text::Language& language) {
      return std::ranges::count(language.types(), name) > 0;
    };
    if (std::ranges::none_of(text::languages(), is_named))
      hints_.push_back(
          fmt::format("no language is called {0}; path:*.{0} finds files by their ending", name));
  }

  void hint_at_path(const Node& term) {
    if (term.field == Field::Path && term.whole.text.starts_with("../"))
      hints_.emplace_back("path: matches paths from the root of the tree, so none starts with ../");
  }

  TermReader in_;
  std::vector<std::string> hints_;
  std::optional<size_t> kind_at_;
};

}  // namespace

Query parse(std::string_view text, Field field) { return Parser(text).parse(field); }

}  // namespace lode::query
