// A pattern, whichever way it was written: a graph of tests on values, and an order in which to try them.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "ir/facts.h"

namespace lode::ir {

struct TypeTest {
  enum Kind : uint8_t { kAny, kExact, kInteger, kFloating, kPointer, kVector };

  Kind kind = kAny;
  uint64_t hash = 0;  // for kExact
};

// A condition after `where`.
struct Condition {
  enum Subject : uint8_t { kUseCount, kDepth, kType, kTrait };

  Subject subject = kTrait;
  bool negated = false;
  uint64_t low = 0, high = 0;  // the range of a number
  Trait trait = kIsConstant;
  TypeTest type;
};

// What one value must be. A node that is reached twice must be the same value both times.
struct Node {
  enum Kind : uint8_t { kAny, kInstruction, kInteger, kConstant, kGlobal, kIntrinsic };

  Kind kind = kAny;
  TypeTest type;
  std::vector<Condition> conditions;

  Opcode opcode = Opcode::kUnknown;
  Predicate predicate = 0;
  uint32_t flags = 0;
  bool any_operands = true;
  bool order_matters = false;      // of the first two operands
  std::vector<uint32_t> operands;  // nodes; kNone for `_`
  uint32_t callee = kNone;

  std::string text;      // an integer's digits; a global's name, with `*` for any run; an intrinsic's stem
  uint64_t literal = 0;  // a constant's Literal::lane
  bool boolean = false, floating = false;  // it was written `true`; `1.0`
};

// Takes one operand of the instruction that `user` has matched, and holds it against `node`.
struct Step {
  static constexpr uint32_t kCallee = kNone;

  uint32_t user, position, node;
  bool first;  // whether no earlier step reaches `node`
};

struct Plan {
  // The matcher recurses once for each step.
  static constexpr size_t kMaxSteps = 1000;

  std::vector<Node> nodes;
  uint32_t root = kNone;
  std::vector<Step> steps;
  std::vector<uint32_t> features;
  std::vector<std::string> variables;
  std::vector<uint32_t> variable_nodes;

  uint32_t add(Node node) {
    nodes.push_back(std::move(node));
    return nodes.size() - 1;
  }
  void name(uint32_t node, std::string variable) {
    variables.push_back(std::move(variable));
    variable_nodes.push_back(node);
  }
  // The node so named, or kNone.
  uint32_t find(std::string_view variable) const;
};

// Each reads the part of `source` before `end`, and throws SyntaxError.
void read_expression(std::string_view source, size_t end, Plan& plan);
void read_pasted(std::string_view source, size_t end, bool exact_types, Plan& plan);
// Reads from the `where` at `start`.
void read_conditions(std::string_view source, size_t start, Plan& plan);

}  // namespace lode::ir
