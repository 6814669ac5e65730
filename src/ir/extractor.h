#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string_view>

#include "symbols/definition.h"

namespace lode::ir {

// What an index keeps of one file.
struct Extract {
  // In line order, without sigils. The kinds are "function", "prototype", "variable", "alias" and "type".
  std::span<const symbols::Definition> definitions;
  // For Matcher. Empty if the file has no instruction.
  std::string_view facts;
  // Distinct, in no order. A file that matches a pattern has all of Pattern::features().
  std::span<const uint32_t> features;
};

// Reads many files in turn on one thread, reusing its memory.
class Extractor {
 public:
  Extractor();
  ~Extractor();

  // Takes a whole file, valid or not. The result lasts until the next call, and no longer than `text`.
  // Throws Error only for text over 1 GiB.
  Extract extract(std::string_view text);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace lode::ir
