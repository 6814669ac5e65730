#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "ir/flow.h"

namespace lode::ir {

// What a phi does for a loop. From kAdd on, it is a reduction by that operation.
enum class Role : uint8_t {
  kPlain,
  kLcssa,
  kInduction,
  kAdd,
  kMultiply,
  kAnd,
  kOr,
  kXor,
  kMin,
  kMax,
  kSelect
};

constexpr bool is_reduction(Role role) { return role >= Role::kAdd; }
// "add", "multiply", "lcssa".
std::string_view role_name(Role role);

// Finds one function's inductions, reductions and LCSSA phis, as docs/ir.md defines them.
class Recurrences {
 public:
  void analyse(const Module& module, const Function& function, const Flow& flow);

  // Takes an index into the module's instructions.
  Role role(uint32_t instruction) const { return states_[instruction - first_instruction_].role; }

 private:
  struct State {
    Role role = Role::kPlain;
    uint32_t varies = 0;       // the depth of the deepest loop in which its value changes
    uint32_t base = kNone;     // the header phi that it is a loop-invariant distance from
    uint64_t distance = 0;     // a sum of constants and of hashes of other steps
    uint32_t reached = kNone;  // the last phi that flowed to it
    uint32_t chained = kNone;  // the last that also flowed back from it
  };

  // Instructions and blocks are numbered from the function's first.
  const Instruction& instruction(uint32_t at) const { return module_->instructions[first_instruction_ + at]; }
  uint32_t block_of(uint32_t at) const { return instruction(at).block - first_block_; }
  uint32_t definition(ValueId id) const;
  template <typename Visit>
  void for_each_incoming(uint32_t phi, const Visit& visit) const;

  void trace_variation(uint32_t at);
  void trace_distance(uint32_t at);
  bool take_step(uint32_t at, ValueId from, std::span<const ValueId> steps, bool backwards);
  bool is_invariant(ValueId id, uint32_t loop) const;
  bool is_induction(uint32_t phi) const;
  bool is_lcssa(uint32_t phi) const;

  Role reduction(uint32_t phi);
  bool find_chain(uint32_t phi);
  bool in_chain(ValueId id, uint32_t phi) const;
  bool link_role(uint32_t at, uint32_t phi, Role& role) const;
  bool select_role(std::span<const ValueId> operands, uint32_t phi, Role& role) const;

  const Module* module_ = nullptr;
  const Flow* flow_ = nullptr;
  uint32_t first_instruction_ = 0, first_block_ = 0;
  std::vector<State> states_;
  std::vector<Edge> uses_;
  Graph users_;
  std::vector<uint32_t> phis_, chain_;
  size_t budget_ = 0;
};

}  // namespace lode::ir
