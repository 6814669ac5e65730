#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "regex/regex.h"
#include "regex/syntax.h"

namespace lode::regex {

// Matches any pattern in linear time, by following all its paths at once. It is for what RE2 cannot
// say, and is some twenty times slower.
class Nfa {
 public:
  // `root` must outlive it.
  explicit Nfa(const Node& root);

  // Whether there is a match at or after `from`. Sets `groups` for the first; the whole match is group 0.
  bool find(std::string_view text, size_t from, std::span<Range> groups) const;

  // A path is the number of a step.
  static constexpr uint32_t kStart = 0;
  enum class Goal : uint8_t {
    FirstMatch,  // as find() gives it: new paths start until one accepts, and then only better ones go on
    EveryEnd,    // of the paths as they are
  };
  struct Move {
    std::vector<uint32_t> paths;  // the most preferred first
    bool accepted = false;        // before the byte
  };

  // Takes `paths` over the byte `ahead`, if it is ASCII. That and the one `behind` are empty at the text's
  // edge.
  Move move(std::span<const uint32_t> paths, std::string_view behind, std::string_view ahead,
            Goal goal) const;

 private:
  // Each goes on to the next step, unless it says otherwise.
  struct Step {
    enum class Kind : uint8_t {
      Take,    // a character of `set`. If that may be wide, three Skips follow for its other bytes
      Skip,    // any byte
      Check,   // `assertion`
      Save,    // the position, in slot `target`
      Jump,    // to `target`
      Prefer,  // the next step, else `target`
      Avoid,   // `target`, else the next step
      Accept,
    };

    Kind kind;
    Assertion assertion{};
    uint32_t target = 0;
    const CharSet* set = nullptr;
  };
  class Run;

  uint32_t here() const { return static_cast<uint32_t>(steps_.size()); }
  uint32_t emit(Step step);
  void compile(const Node& node);
  void compile_alternatives(const Node& node);
  void compile_repeat(const Node& node);

  std::vector<Step> steps_;
};

}  // namespace lode::regex
