#include "ir/recurrence.h"

#include <algorithm>

#include "ir/lexer.h"

namespace lode::ir {
namespace {

// The search for reductions follows each header phi through its loop, which is quadratic at worst. Once a
// function has used its share of steps, each further phi is followed only a short way.
constexpr size_t kSpareSteps = 1 << 22;
constexpr size_t kStepsPerInstruction = 64;

Role operation_role(Opcode opcode) {
  switch (opcode) {
    case Opcode::kAdd:
    case Opcode::kSub:
    case Opcode::kFAdd:
    case Opcode::kFSub:
      return Role::kAdd;
    case Opcode::kMul:
    case Opcode::kFMul:
      return Role::kMultiply;
    case Opcode::kAnd:
      return Role::kAnd;
    case Opcode::kOr:
      return Role::kOr;
    case Opcode::kXor:
      return Role::kXor;
    default:
      return Role::kPlain;
  }
}

// The role of an intrinsic whose argument at `position` is the running value.
Role intrinsic_role(std::string_view name, size_t position) {
  if (!is_commutative_intrinsic(name)) return Role::kPlain;
  const std::string_view stem = intrinsic_stem(name);
  if (stem.find("max") != std::string_view::npos) return Role::kMax;
  if (stem.find("min") != std::string_view::npos) return Role::kMin;
  return (stem == "llvm.fma" || stem == "llvm.fmuladd") && position == 2 ? Role::kAdd : Role::kPlain;
}

bool subtracts(Opcode opcode) { return opcode == Opcode::kSub || opcode == Opcode::kFSub; }

}  // namespace

std::string_view role_name(Role role) {
  constexpr std::string_view kNames[] = {"",   "lcssa", "induction", "add", "multiply", "and",
                                         "or", "xor",   "min",       "max", "select"};
  return kNames[static_cast<size_t>(role)];
}

// kNone if it is no instruction.
uint32_t Recurrences::definition(ValueId id) const {
  const Value& value = module_->values[id];
  return value.kind == ValueKind::kInstruction ? value.index - first_instruction_ : kNone;
}

// Calls `visit(value, block)`.
template <typename Visit>
void Recurrences::for_each_incoming(uint32_t phi, const Visit& visit) const {
  const auto values = module_->operands_of(instruction(phi));
  const auto labels = module_->labels_of(instruction(phi));
  for (size_t i = 0; i < std::min(values.size(), labels.size()); ++i) {
    const Value& label = module_->values[labels[i]];
    if (label.kind == ValueKind::kBlock) visit(values[i], label.index - first_block_);
  }
}

void Recurrences::analyse(const Module& module, const Function& function, const Flow& flow) {
  module_ = &module;
  flow_ = &flow;
  first_instruction_ = function.instructions.begin;
  first_block_ = function.blocks.begin;
  states_.assign(function.instructions.size(), State());
  if (flow.loops().empty()) return;

  // In reverse postorder, a definition comes before its uses, those in header phis aside.
  phis_.clear();
  uses_.clear();
  const auto& postorder = flow.walk().postorder;
  for (size_t i = postorder.size(); i-- > 0;) {
    const uint32_t block = postorder[i];
    const Range range = module.blocks[first_block_ + block].instructions;
    for (uint32_t at = range.begin - first_instruction_; at < range.end - first_instruction_; ++at) {
      if (instruction(at).opcode == Opcode::kPhi) phis_.push_back(at);
      if (flow.depth(block) == 0) continue;
      trace_variation(at);
      trace_distance(at);
    }
  }
  users_.assign(states_.size(), uses_);

  budget_ = kSpareSteps + kStepsPerInstruction * states_.size();
  for (const uint32_t phi : phis_) {
    Role role = Role::kPlain;
    if (flow.is_header(block_of(phi))) role = is_induction(phi) ? Role::kInduction : reduction(phi);
    states_[phi].role = role == Role::kPlain && is_lcssa(phi) ? Role::kLcssa : role;
  }
}

void Recurrences::trace_variation(uint32_t at) {
  const uint32_t loop = flow_->loop_of(block_of(at));
  const uint32_t depth = flow_->loops()[loop].depth;
  uint32_t varies = is_pure(instruction(at).opcode) ? 0 : depth;
  for (const ValueId operand : module_->operands_of(instruction(at))) {
    const uint32_t source = definition(operand);
    if (source == kNone) continue;
    uses_.push_back({source, at});
    const uint32_t limit = flow_->contains(loop, block_of(source)) ? depth : depth - 1;
    varies = std::max(varies, std::min(states_[source].varies, limit));
  }
  states_[at].varies = varies;
}

bool Recurrences::is_invariant(ValueId id, uint32_t loop) const {
  const uint32_t at = definition(id);
  return at == kNone || !flow_->contains(loop, block_of(at)) ||
         states_[at].varies < flow_->loops()[loop].depth;
}

// Notes that instruction `at` is `from` moved by `steps`, if those are invariant in its base's loop.
bool Recurrences::take_step(uint32_t at, ValueId from, std::span<const ValueId> steps, bool backwards) {
  const uint32_t source = definition(from);
  if (source == kNone || states_[source].base == kNone) return false;
  const uint32_t loop = flow_->loop_of(block_of(states_[source].base));
  const Opcode opcode = instruction(at).opcode;
  uint64_t distance = 0;
  for (size_t i = 0; i < steps.size(); ++i) {
    if (!is_invariant(steps[i], loop)) return false;
    const Value& step = module_->values[steps[i]];
    const uint64_t size =
        step.kind == ValueKind::kConstant ? module_->constants[step.index].literal.exact : mix(0, steps[i]);
    // An index has a scale of its own, and the bits of floats do not add up.
    const bool scaled = opcode != Opcode::kAdd && opcode != Opcode::kSub && size != 0;
    distance += scaled ? mix(i, size) : size;
  }
  states_[at].base = states_[source].base;
  states_[at].distance = states_[source].distance + (backwards ? -distance : distance);
  return true;
}

void Recurrences::trace_distance(uint32_t at) {
  const Opcode opcode = instruction(at).opcode;
  const auto operands = module_->operands_of(instruction(at));
  if (operands.empty()) return;
  if (opcode == Opcode::kPhi && flow_->is_header(block_of(at))) {
    states_[at].base = at;
  } else if (opcode == Opcode::kPhi) {
    // Paths that moved equally far merge.
    const uint32_t first = definition(operands[0]);
    const auto agrees = [&](ValueId id) {
      const uint32_t other = definition(id);
      return other != kNone && states_[other].base == states_[first].base &&
             states_[other].distance == states_[first].distance;
    };
    if (first != kNone && std::ranges::all_of(operands, agrees)) take_step(at, operands[0], {}, false);
  } else if (opcode == Opcode::kGetElementPtr ||
             (opcode == Opcode::kBitCast &&
              module_->types[module_->values[operands[0]].type].kind == TypeKind::kPointer)) {
    take_step(at, operands[0], operands.subspan(1), false);
  } else if (operation_role(opcode) == Role::kAdd && operands.size() == 2) {
    if (!take_step(at, operands[0], operands.subspan(1), subtracts(opcode)) && !subtracts(opcode)) {
      take_step(at, operands[1], operands.first(1), false);
    }
  }
}

bool Recurrences::is_induction(uint32_t phi) const {
  const uint32_t loop = flow_->loop_of(block_of(phi));
  uint64_t step = 0;
  bool steady = true;
  for_each_incoming(phi, [&](ValueId value, uint32_t from) {
    if (!flow_->contains(loop, from)) return;
    const uint32_t next = definition(value);
    steady = steady && next != kNone && states_[next].base == phi && states_[next].distance != 0 &&
             (step == 0 || step == states_[next].distance);
    if (steady) step = states_[next].distance;
  });
  return steady && step != 0;
}

bool Recurrences::is_lcssa(uint32_t phi) const {
  bool leaves = false;
  for_each_incoming(phi, [&](ValueId value, uint32_t from) {
    const uint32_t source = definition(value);
    const uint32_t loop = source == kNone ? kNone : flow_->loop_of(block_of(source));
    leaves =
        leaves || (loop != kNone && flow_->contains(loop, from) && !flow_->contains(loop, block_of(phi)));
  });
  return leaves;
}

bool Recurrences::in_chain(ValueId id, uint32_t phi) const {
  const uint32_t at = definition(id);
  return at != kNone && states_[at].chained == phi;
}

// Sets `chain_` to the instructions of the loop through which `phi` flows back to itself. False if on some
// trip it does not.
bool Recurrences::find_chain(uint32_t phi) {
  const uint32_t loop = flow_->loop_of(block_of(phi));
  budget_ += kStepsPerInstruction;
  chain_.assign(1, phi);
  states_[phi].reached = phi;
  for (size_t i = 0; i < chain_.size(); ++i) {
    const size_t cost = users_[chain_[i]].size() + instruction(chain_[i]).operands.size();
    if (cost > budget_) return false;
    budget_ -= cost;
    for (const uint32_t user : users_[chain_[i]]) {
      if (states_[user].reached == phi || !flow_->contains(loop, block_of(user))) continue;
      states_[user].reached = phi;
      chain_.push_back(user);
    }
  }

  chain_.clear();
  states_[phi].chained = phi;
  const auto link = [&](ValueId id) {
    const uint32_t at = definition(id);
    if (at == kNone || states_[at].reached != phi) return false;
    if (states_[at].chained != phi) chain_.push_back(at);
    states_[at].chained = phi;
    return true;
  };
  bool closed = true;
  for_each_incoming(phi, [&](ValueId value, uint32_t from) {
    if (flow_->contains(loop, from)) closed = link(value) && closed;
  });
  // NOLINTNEXTLINE(modernize-loop-convert): the chain grows meanwhile.
  for (size_t i = 0; i < chain_.size(); ++i) {
    for (const ValueId operand : module_->operands_of(instruction(chain_[i]))) link(operand);
  }
  return closed;
}

Role Recurrences::reduction(uint32_t phi) {
  if (!find_chain(phi)) return Role::kPlain;
  Role found = Role::kPlain;
  for (const uint32_t at : chain_) {
    Role role = Role::kPlain;
    if (!link_role(at, phi, role)) return Role::kPlain;
    if (role == Role::kPlain) continue;
    if (found != Role::kPlain && found != role) return Role::kPlain;
    found = role;
  }
  return found;
}

// Whether an instruction may be part of a reduction. It leaves `role` alone if it only passes the value on.
bool Recurrences::link_role(uint32_t at, uint32_t phi, Role& role) const {
  const Instruction& link = instruction(at);
  const auto operands = module_->operands_of(link);
  const auto chained = [&](ValueId id) { return in_chain(id, phi); };
  if (is_comparison(link.opcode)) return true;  // its user decides
  if (link.opcode == Opcode::kSelect) return operands.size() == 3 && select_role(operands, phi, role);

  const auto compares = [&](ValueId id) {
    return chained(id) && is_comparison(instruction(definition(id)).opcode);
  };
  if (std::ranges::any_of(operands, compares)) return false;
  if (link.opcode == Opcode::kPhi)
    return block_of(at) != block_of(phi) && std::ranges::all_of(operands, chained);

  if (std::ranges::count_if(operands, chained) != 1) return false;
  const size_t position = std::ranges::find_if(operands, chained) - operands.begin();
  if (const ValueId callee = module_->callee(link); callee != kNone) {
    role = intrinsic_role(unquoted(module_->values[callee].name), position);
  } else if (position == 0 || !subtracts(link.opcode)) {
    role = operation_role(link.opcode);
  }
  return role != Role::kPlain;
}

bool Recurrences::select_role(std::span<const ValueId> operands, uint32_t phi, Role& role) const {
  const int arms = (in_chain(operands[1], phi) ? 1 : 0) + (in_chain(operands[2], phi) ? 1 : 0);
  if (!in_chain(operands[0], phi)) {
    if (arms == 1) role = Role::kSelect;
    return true;
  }
  const Instruction& condition = instruction(definition(operands[0]));
  if (!is_comparison(condition.opcode)) {
    role = Role::kSelect;  // as in `select i1 %any, i1 true, i1 %c`
    return arms == 0;
  }
  const auto compared = module_->operands_of(condition);
  if (arms != 1 || compared.size() != 2) return false;
  const int order = compared[0] == operands[1] && compared[1] == operands[2]   ? 1
                    : compared[0] == operands[2] && compared[1] == operands[1] ? -1
                                                                               : 0;
  const int picks = order * direction(condition.predicate);
  role = picks < 0 ? Role::kMin : Role::kMax;
  return picks != 0;
}

}  // namespace lode::ir
