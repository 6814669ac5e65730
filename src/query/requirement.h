#pragma once

#include <optional>
#include <vector>

#include "index/shape.h"
#include "regex/syntax.h"

namespace lode::query {

// What terms a text must hold if it is to match.
struct Requirement {
  enum class Kind : uint8_t { All, Any, Term };

  Kind kind = Kind::All;              // All with no children requires nothing
  std::vector<Requirement> children;  // of All, the most telling first
  index::Fragment fragment;           // of a Term
  float strength = 0;                 // a guess, in bits, at how much it rules out

  static Requirement term(index::Fragment fragment);
  static Requirement all(std::vector<Requirement> children);
  static Requirement any(std::vector<Requirement> children);

  bool is_nothing() const { return kind == Kind::All && children.empty(); }
};

// For a text that holds a match of the pattern. `foo\(\w+_id\b` needs a word that ends in `foo`, the pair
// of `(` and something, and a word that ends in `_id`.
Requirement requirement_of(const regex::Node& pattern);

// The same for blocks, most of which are all ASCII. There, classes such as \d and \w say much more.
Requirement block_requirement_of(const regex::Node& pattern);

// Fragments of words, of which a text that meets the requirement has at least one; if there are such.
std::optional<std::vector<index::Fragment>> word_cover(const Requirement& requirement);

// Whether its terms are pairs rather than words or characters.
bool is_pair(const index::Fragment& fragment);

}  // namespace lode::query
