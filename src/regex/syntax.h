#pragma once

#include <bitset>
#include <cstdint>
#include <vector>

namespace lode::regex {

// The characters that one position of a pattern accepts, with case-insensitivity already applied.
struct CharSet {
  std::bitset<128> ascii;
  std::vector<char32_t> wide;  // its other characters, sorted, if there are at most 64
  bool open = false;           // it accepts more than those listed (\w, [^a], \pL), or raw bytes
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
  std::vector<Node> children;  // one for Repeat and Capture
};

}  // namespace lode::regex
