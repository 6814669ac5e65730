// A query as a tree. docs/queries.md describes the language.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "text/lexer.h"

namespace lode::query {

// Queries past these limits are refused.
inline constexpr size_t kMaxQuerySize = 64 << 10;
inline constexpr size_t kMaxDepth = 64;
inline constexpr size_t kMaxTerms = 2048;
inline constexpr size_t kMaxPhraseSize = 1024;  // in tokens, and in slop
inline constexpr size_t kMaxPatterns = 256;     // wildcards, regexes, fuzzy words and ranges

enum class Field : uint8_t { Full, Defs, Refs, Path, Hist, Type, Project, Branch, Text, Re, Ir };

std::string_view name_of(Field field);
std::optional<Field> find_field(std::string_view name);

// What one token, or one name, is to be.
struct Word {
  enum class Form : uint8_t { Exact, Wildcard, Regex, Fuzzy, Range };

  Form form = Form::Exact;
  std::string text;  // in a wildcard, `\` escapes; of a range, the lower bound
  uint32_t edits = 0;
  std::string upper;  // an empty bound is open
  bool includes_lower = true;
  bool includes_upper = true;
};

struct Modifiers {
  std::optional<bool> match_case;
  std::optional<text::Region> region;
  std::vector<std::string> kinds;

  bool empty() const { return !match_case && !region && kinds.empty(); }
};

struct Node {
  enum class Kind : uint8_t { And, Or, Not, Term };

  Kind kind = Kind::And;  // with no children, every file
  std::vector<Node> children;
  float boost = 1;
  Modifiers stated;  // those that stand in this group

  // Of a term:
  Field field = Field::Full;
  Word whole;               // as it was typed
  std::vector<Word> words;  // its tokens, in the fields that have them
  uint32_t slop = 0;
  Modifiers modifiers;  // those that apply to it

  bool ignores_case() const;
};

struct Query {
  Node root;
  std::vector<std::string> hints;  // on what the user may have meant instead

  // Whether some term is of this field.
  bool uses(Field field) const;
};

// Throws SyntaxError. Terms that name no field are of `field`.
Query parse(std::string_view text, Field field = Field::Full);

// The files that all of them match, as for OpenGrok's boxes.
Query all_of(std::vector<Query> queries);

// In Lucene's notation, with each field named: `+full:"for . body" -refs:i`.
std::string to_string(const Query& query);

// Calls `visit` for each term.
template <typename Visit>
void each_term(const Node& node, const Visit& visit) {
  if (node.kind == Node::Kind::Term) visit(node);
  for (const Node& child : node.children) each_term(child, visit);
}

}  // namespace lode::query
