#pragma once

#include <bitset>
#include <cstdint>
#include <memory>
#include <vector>

namespace lode::regex {

struct CharClass;

// The characters that one position of a pattern accepts, with case-insensitivity already applied.
struct CharSet {
  std::bitset<128> ascii;
  std::vector<char32_t> wide;             // its other characters, sorted, if there are at most 64
  bool open = false;                      // it accepts more than those listed (\w, [^a], \pL), or raw bytes
  bool raw = false;                       // beyond ASCII it takes single bytes, as under (?-u)
  std::shared_ptr<const CharClass> rest;  // if open, what it accepts beyond ASCII

  bool is_ascii() const { return wide.empty() && !open; }
  bool accepts(char32_t code) const;
};

enum class Assertion : uint8_t {
  LineStart,
  LineEnd,
  TextStart,
  TextEnd,
  WordBoundary,  // Unicode's: \w on just one side
  NotWordBoundary,
  AsciiWordBoundary,
  NotAsciiWordBoundary,
  NoWordBefore,  // the two halves of -w
  NoWordAfter,
};

// A parsed pattern.
struct Node {
  enum class Kind : uint8_t { Empty, Character, Assert, Concat, Alternate, Repeat, Capture };
  static constexpr uint32_t kUnbounded = UINT32_MAX;

  Kind kind = Kind::Empty;
  CharSet set;                 // Character
  Assertion assertion{};       // Assert
  uint32_t min = 0;            // Repeat
  uint32_t max = 0;            // Repeat
  bool greedy = true;          // Repeat
  uint32_t group = 0;          // Capture, from 1
  std::vector<Node> children;  // one for Repeat and Capture
};

// Whether `test` holds for the node or for one below it.
template <typename Test>
bool any_node(const Node& node, const Test& test) {
  if (test(node)) return true;
  for (const Node& child : node.children) {
    if (any_node(child, test)) return true;
  }
  return false;
}

}  // namespace lode::regex
