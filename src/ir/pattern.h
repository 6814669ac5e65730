#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace lode::ir {

struct Plan;

// A shape of instructions, as docs/ir.md describes. Threads may share one, and copies are cheap.
class Pattern {
 public:
  // With `exact_types`, the types in pasted IR count. Throws SyntaxError.
  explicit Pattern(std::string_view source, bool exact_types = false);

  // What any file with a hit has among its Extract::features. May be empty.
  const std::vector<uint32_t>& features() const;

  // The names that a hit binds, with their sigils.
  const std::vector<std::string>& variables() const;

 private:
  friend class Matcher;

  std::shared_ptr<const Plan> plan_;
};

// An instruction that a pattern's root matches.
struct Hit {
  uint32_t line = 0;                           // where it starts, from 1
  std::string_view function;                   // without its sigil
  std::span<const std::string_view> bindings;  // one for each of Pattern::variables(): "%n", "@g", "-1"
};

// Matches a pattern against files' Extract::facts, on one thread. Its calls throw CorruptData for damaged
// facts, and Error if the pattern can be laid over one instruction in too many ways to try.
class Matcher {
 public:
  explicit Matcher(const Pattern& pattern);
  Matcher(Matcher&&) noexcept;
  ~Matcher();

  size_t count(std::string_view facts);

  // Calls `found` for each hit, in line order. A hit's text lasts until the matcher's next call.
  void match(std::string_view facts, const std::function<void(const Hit&)>& found);

 private:
  class Search;
  std::unique_ptr<Search> search_;
};

}  // namespace lode::ir
