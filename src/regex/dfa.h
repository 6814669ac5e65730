#pragma once

#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "regex/parser.h"
#include "regex/state_table.h"

namespace re2 {
class RE2;
}

namespace lode::regex {

// A pattern as RE2 matches it, or a StateTable if it is small. Assertions that RE2 cannot make are left out,
// so unless it is_exact() it may find more than the pattern does, but never less.
class Dfa {
 public:
  // With Ascii, sets lose their other characters and \b is ASCII's, which is far cheaper to compile.
  enum class Alphabet : uint8_t { Ascii, Unicode };

  Dfa(const Pattern& pattern, Alphabet alphabet);
  ~Dfa();

  // False if the pattern is too large for RE2, or matches raw bytes.
  bool usable() const;
  // For a find() of so many groups.
  bool is_exact(size_t groups) const { return source_is_exact_ || uses_table(groups); }

  // As Nfa::find.
  bool find(std::string_view text, size_t from, std::span<Range> groups) const;

 private:
  // RE2 takes a lock for each search, and threads that share one slow each other down.
  struct Copy {
    std::once_flag once;
    std::unique_ptr<const re2::RE2> compiled;
  };

  bool uses_table(size_t groups) const { return table_ && groups <= 1; }
  const re2::RE2& for_this_thread() const;

  Alphabet alphabet_;
  std::string source_;
  bool source_is_exact_ = true;
  bool has_raw_bytes_ = false;
  std::optional<StateTable> table_;
  mutable std::vector<Copy> copies_;
};

}  // namespace lode::regex
