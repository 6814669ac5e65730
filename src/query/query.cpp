#include "query/query.h"

#include <fmt/core.h>

#include <algorithm>

#include "text/unicode.h"

namespace lode::query {
namespace {

constexpr std::string_view kFieldNames[] = {"full",    "defs",   "refs", "path", "hist", "type",
                                            "project", "branch", "text", "re",   "ir"};

std::string delimited(std::string_view text, char delimiter, std::string_view escaped) {
  std::string out(1, delimiter);
  for (const char byte : text) {
    if (escaped.find(byte) != escaped.npos) out += '\\';
    out += byte;
  }
  return out += delimiter;
}

std::string word_text(const Word& word, bool folded) {
  const auto spelled = [&](const std::string& text) {
    return text.empty() ? "*" : folded ? text::fold(text) : text;
  };
  switch (word.form) {
    case Word::Form::Regex:
      return delimited(word.text, '/', "/");
    case Word::Form::Fuzzy:
      return fmt::format("{}~{}", spelled(word.text), word.edits);
    case Word::Form::Range:
      return fmt::format("{}{} TO {}{}", word.includes_lower ? '[' : '{', spelled(word.text),
                         spelled(word.upper), word.includes_upper ? ']' : '}');
    default:
      return spelled(word.text);
  }
}

std::string value_text(const Node& term) {
  if (term.field == Field::Re) return delimited(term.whole.text, '/', "/");
  if (term.field == Field::Text || term.field == Field::Ir) return delimited(term.whole.text, '"', "\"\\");
  const bool folded = term.ignores_case();
  if (term.words.size() < 2) {
    const Word& word = term.words.empty() ? term.whole : term.words[0];
    const bool needs_quotes =
        word.form == Word::Form::Exact && word.text.find_first_of(" \t\"") != word.text.npos;
    return needs_quotes ? delimited(word_text(word, folded), '"', "\"\\") : word_text(word, folded);
  }
  std::string tokens;
  for (const Word& word : term.words) tokens += (tokens.empty() ? "" : " ") + word_text(word, folded);
  return delimited(tokens, '"', "\"") + (term.slop > 0 ? fmt::format("~{}", term.slop) : "");
}

std::string modifiers_text(const Modifiers& modifiers) {
  constexpr std::string_view kRegions[] = {"code", "comment", "string"};
  std::string out;
  if (modifiers.match_case) out += *modifiers.match_case ? " case:yes" : " case:no";
  if (modifiers.region) out += fmt::format(" in:{}", kRegions[static_cast<size_t>(*modifiers.region)]);
  for (const std::string& kind : modifiers.kinds) out += " kind:" + kind;
  return out;
}

std::string node_text(const Node& node, bool is_operand) {
  std::string out;
  if (node.kind == Node::Kind::Term) {
    out = fmt::format("{}:{}", name_of(node.field), value_text(node));
  } else if (node.kind == Node::Kind::Not) {
    out = '-' + node_text(node.children[0], true);
  } else if (node.children.empty()) {
    out = "*:*";
  }
  for (size_t i = 0; node.kind != Node::Kind::Not && i < node.children.size(); ++i) {
    const Node& child = node.children[i];
    const bool is_negation = child.kind == Node::Kind::Not && child.stated.empty() && child.boost == 1;
    const bool is_required = node.kind == Node::Kind::And;
    out += i == 0 ? "" : " ";
    out += is_required && is_negation ? node_text(child, false)
                                      : (is_required ? "+" : "") + node_text(child, true);
  }
  out += modifiers_text(node.stated);
  if (node.boost != 1) return fmt::format("({})^{:#}", out, node.boost);
  return is_operand && (!node.children.empty() || !node.stated.empty()) ? '(' + out + ')' : out;
}

}  // namespace

std::string_view name_of(Field field) { return kFieldNames[static_cast<size_t>(field)]; }

std::optional<Field> find_field(std::string_view name) {
  const auto* found = std::ranges::find(kFieldNames, name);
  if (found == std::end(kFieldNames)) return std::nullopt;
  return static_cast<Field>(found - kFieldNames);
}

bool Node::ignores_case() const {
  if (field == Field::Type) return true;
  if (modifiers.match_case) return !*modifiers.match_case;
  return field == Field::Full || field == Field::Path || field == Field::Hist || field == Field::Project;
}

bool Query::uses(Field field) const {
  bool found = false;
  each_term(root, [&](const Node& term) { found |= term.field == field; });
  return found;
}

Query all_of(std::vector<Query> queries) {
  if (queries.size() == 1) return std::move(queries[0]);
  Query joined;
  for (Query& query : queries) {
    Node& root = query.root;
    if (root.kind == Node::Kind::And && root.boost == 1 && root.stated.empty()) {
      std::ranges::move(root.children, std::back_inserter(joined.root.children));
    } else {
      joined.root.children.push_back(std::move(root));
    }
    std::ranges::move(query.hints, std::back_inserter(joined.hints));
  }
  return joined;
}

std::string to_string(const Query& query) { return node_text(query.root, false); }

}  // namespace lode::query
