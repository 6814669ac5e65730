// One file of IR, as a source view needs it. Lines count from 1.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "ir/graph.h"
#include "ir/module.h"

namespace lode::ir {

// From `first` to `last`, both included.
struct Lines {
  uint32_t first = 0, last = 0;

  bool operator==(const Lines&) const = default;
};

// What a hover card says about a name.
struct Card {
  struct Predecessor {
    std::string name;
    uint32_t line = 0;
  };

  std::string name;       // with its sigil
  std::string_view kind;  // "value", "argument", "label", "function", "prototype", "variable", "alias",
                          // "type", "attributes", "metadata" or "undefined"
  std::string type;       // for a named type, what it stands for; empty for attributes and metadata
  uint32_t line = 0;      // of its definition; 0 if it has none
  uint32_t uses = 0;  // as LLVM counts them; for a type, attributes or metadata, how often it is referred to
  std::vector<uint32_t> use_lines;        // distinct and in order
  std::vector<Predecessor> predecessors;  // of a label
  std::string_view role;  // of a phi: "induction", "lcssa", or a reduction's operation, such as "add"
};

// A block's place among its function's loops.
struct BlockOutline {
  Lines lines;
  uint32_t depth = 0;
  uint32_t loop = kNone;  // the innermost, among FunctionOutline::loops
  bool irreducible = false;
};

struct LoopOutline {
  std::string header;  // "%for.body"
  uint32_t line = 0;   // of the header
  Lines lines;         // from its first block to its last; blocks in between may lie outside it
  uint32_t depth = 0;
  uint32_t parent = kNone;
};

struct FunctionOutline {
  std::string_view name;  // without its sigil
  Lines lines;
  std::vector<BlockOutline> blocks;
  std::vector<LoopOutline> loops;  // each before those within it
};

struct Fold {
  enum Kind : uint8_t { kChecks, kMetadata };  // FileCheck's comments; metadata definitions and debug records

  Kind kind;
  Lines lines;

  bool operator==(const Fold&) const = default;
};

class Parser;

// Takes near-linear time, and any bytes. Its const calls may come from any thread.
class Document {
 public:
  // `text` must outlive it. Throws Error only past 1 GiB.
  explicit Document(std::string_view text);
  ~Document();

  // For drawing.h, summary.h and annotate.h; function_named() finds a function.
  const Module& module() const { return module_; }

  // Every name as it is written, in order. Those with one `value` are the same thing, so locals stay within
  // their function. A label's definition has no sigil, and leaves out the colon.
  std::span<const Mention> names() const { return module_.mentions; }
  // The name written at that byte, if any.
  const Mention* name_at(uint32_t offset) const;
  // Where a name's link leads; 0 if it is not defined. Takes constant time.
  uint32_t definition_line(ValueId value) const { return module_.values[value].line; }
  Card card(ValueId id) const;

  // Those with bodies, in the order of Module::functions.
  const std::vector<FunctionOutline>& functions() const { return functions_; }
  // In order, and never overlapping. They hold whole lines only.
  const std::vector<Fold>& folds() const { return folds_; }

 private:
  void outline_functions();
  void find_folds();

  std::unique_ptr<Parser> parser_;
  const Module& module_;
  Graph use_lines_;                      // by value
  Graph predecessors_;                   // by block
  std::vector<std::string_view> roles_;  // by instruction
  std::vector<FunctionOutline> functions_;
  std::vector<Fold> folds_;
};

}  // namespace lode::ir
