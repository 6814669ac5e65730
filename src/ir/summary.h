// What `lode ir facts` says about a function.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "ir/recurrence.h"

namespace lode::ir {

// Blocks and phis are named with their sigils.
struct LoopSummary {
  struct Reduction {
    std::string phi;
    std::string_view operation;
  };

  std::string header;
  uint32_t line = 0;
  uint32_t depth = 0;
  uint32_t parent = kNone;  // among the function's loops
  uint32_t blocks = 0;      // those of inner loops too
  std::vector<std::string> latches, exits, inductions;
  std::vector<Reduction> reductions;
};

struct Summary {
  std::string_view function;
  uint32_t line = 0;
  uint32_t blocks = 0, instructions = 0;
  uint32_t uses = 0;  // operands that name an instruction's result
  uint32_t depth = 0;
  uint32_t irreducible_cycles = 0;
  bool has_problem = false;
  std::vector<LoopSummary> loops;  // each before those within it
  std::vector<std::string> lcssa_phis;

  // Lines for people to read.
  void append_text(std::string& out, std::string_view file) const;
  // One object, with no line break.
  void append_json(std::string& out, std::string_view file) const;
};

// Summarises many functions in turn, reusing its memory.
class Summariser {
 public:
  // The result lasts until the next call, and no longer than the module.
  const Summary& summarise(const Module& module, const Function& function);

 private:
  void describe_loops(const Module& module, const Function& function);
  void list_exits(const Module& module, const Function& function);

  Flow flow_;
  Recurrences recurrences_;
  Summary summary_;
};

// "a.ll:3:14: expected ','"
std::string describe(const Problem& problem, const Module& module, std::string_view file);

}  // namespace lode::ir
