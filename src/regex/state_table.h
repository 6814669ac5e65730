#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "regex/parser.h"

namespace lode::regex {

// A small pattern's whole automaton for ASCII text, built ahead. A call to RE2 takes locks and 100 ns before
// it reads a byte, which is most of the time for a short line or a pattern that matches often.
class StateTable {
 public:
  // Nothing if it would take more than a millisecond or so to build.
  static std::optional<StateTable> of(const Pattern& pattern);

  // As Nfa::find, for at most one group. No byte beyond ASCII is taken, or counts as part of a word.
  bool find(std::string_view text, size_t from, std::span<Range> groups) const;

 private:
  // A state is the offset of its row, which is odd if a match ended just before the last byte.
  using State = uint16_t;
  static constexpr State kDead = 0;
  static constexpr uint8_t kEdge = 0;  // the class of what lies beyond the text

  struct Automaton {
    std::vector<State> starts;  // by the class of the byte behind
    std::vector<State> next;    // by state plus class
  };
  class Builder;

  uint8_t class_at(std::string_view text, size_t at) const {
    return at < text.size() ? classes_[static_cast<uint8_t>(text[at])] : kEdge;
  }
  size_t find_end(std::string_view text, size_t from, bool any_will_do) const;
  size_t find_start(std::string_view text, size_t from, size_t end) const;

  std::array<uint8_t, 256> classes_{};  // of bytes that the pattern cannot tell apart
  Automaton forward_;                   // to the end of the first match
  Automaton backward_;                  // from there, as far as the pattern can reach
};

}  // namespace lode::regex
