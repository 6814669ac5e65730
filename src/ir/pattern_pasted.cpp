// Patterns that are IR: some lines, or a whole function.

#include <algorithm>

#include "ir/parser.h"
#include "ir/plan.h"

namespace lode::ir {
namespace {

bool holds_function(std::string_view text) {
  Lexer lexer(text);
  Token token;
  do lexer.next(token);
  while (token.kind != Tok::kEnd && token.kind != Tok::kDefine);
  return token.kind == Tok::kDefine;
}

class Paste {
 public:
  Paste(const Module& module, bool exact_types, Plan& plan)
      : module_(module), exact_types_(exact_types), plan_(plan), nodes_(module.values.size(), kNone) {}

  // Takes in what `root` depends on.
  void add(ValueId root) {
    plan_.root = node_of(root);
    while (!pending_.empty()) {
      const ValueId id = pending_.back();
      pending_.pop_back();
      describe(id, module_.instructions[module_.values[id].index]);
    }
    for (ValueId id = 0; id < nodes_.size(); ++id) {
      if (nodes_[id] != kNone && !module_.values[id].name.empty()) plan_.name(nodes_[id], module_.spell(id));
    }
  }

 private:
  uint32_t node_of(ValueId id) {
    if (nodes_[id] != kNone) return nodes_[id];
    const Value& value = module_.values[id];
    Node node;
    if (exact_types_ && value.type != kUnknownType && !is_global(value.kind)) {
      node.type = {TypeTest::kExact, module_.types[value.type].hash};
    }
    // Constants and globals get a node for each use: without types, equal ones need not be one value.
    if (is_global(value.kind)) {
      node.text = unquoted(value.name);
      node.kind = Node::kGlobal;
      if (!exact_types_ && node.text.starts_with("llvm.")) {
        node.kind = Node::kIntrinsic;
        node.text = intrinsic_stem(unquoted(value.name));
      }
      return plan_.add(std::move(node));
    }
    if (value.kind == ValueKind::kConstant) {
      const Literal& literal = module_.constants[value.index].literal;
      // An integer too wide to be its own literal can only match one of that value.
      const bool narrow = module_.types[module_.types.scalar(value.type)].size <= 64 ||
                          std::bit_width(literal.lane ^ -(literal.lane >> 63)) < 32;
      node.kind = literal.integer && narrow ? Node::kInteger : Node::kConstant;
      node.text = std::to_string(static_cast<int64_t>(literal.lane));
      node.literal = literal.lane;
      node.floating = is_floating(module_.types[module_.types.scalar(value.type)].kind);
      return plan_.add(std::move(node));
    }
    if (value.kind == ValueKind::kInstruction) pending_.push_back(id);
    return nodes_[id] = plan_.add(std::move(node));
  }

  void describe(ValueId id, const Instruction& instruction) {
    std::vector<uint32_t> operands;
    auto written = module_.operands_of(instruction);
    uint32_t callee = kNone;
    if (is_call(instruction.opcode)) {
      const ValueId global = module_.callee(instruction);
      const bool cast = module_.values[written.back()].kind == ValueKind::kConstant && global != kNone;
      callee = node_of(cast ? global : written.back());
      written = written.first(written.size() - 1);
    }
    for (const ValueId operand : written) operands.push_back(node_of(operand));

    Node& node = plan_.nodes[nodes_[id]];
    node.kind = Node::kInstruction;
    node.opcode = instruction.opcode;
    node.predicate = instruction.predicate;
    node.flags = instruction.flags;
    node.any_operands = false;
    node.operands = std::move(operands);
    node.callee = callee;
  }

  const Module& module_;
  bool exact_types_;
  Plan& plan_;
  std::vector<uint32_t> nodes_;  // by ValueId
  std::vector<ValueId> pending_;
};

// The last value; failing that, the last instruction that does more than end its block.
const Instruction& root_of(const Module& module) {
  const auto rank = [&](const Instruction& instruction) {
    return module.values[instruction.value].type != kVoidType ? 2 : is_terminator(instruction.opcode) ? 0 : 1;
  };
  return *std::ranges::max_element(module.instructions.rbegin(), module.instructions.rend(), {}, rank);
}

}  // namespace

void read_pasted(std::string_view source, size_t end, bool exact_types, Plan& plan) {
  const std::string_view text = source.substr(0, end);
  Parser parser;
  const Module& module = holds_function(text) ? parser.parse(text) : parser.parse_fragment(text);
  for (const Problem& problem : module.problems) {
    if (!problem.undefined_name) throw SyntaxError(std::string(problem.reason), source, problem.offset);
  }
  if (module.instructions.empty()) throw SyntaxError("expected an instruction", source, end);
  if (module.functions.size() > 1) {
    const auto second = module.values[module.functions[1].value].name;
    throw SyntaxError("a pattern is one function at most", source,
                      std::min<size_t>(second.data() - 1 - source.data(), end));
  }
  for (const Instruction& instruction : module.instructions) {
    // `phi ptr` is an expression, although LLVM would take it.
    if (instruction.opcode == Opcode::kPhi && instruction.operands.size() == 0) {
      throw SyntaxError("expected '['", source, 0);
    }
  }
  Paste(module, exact_types, plan).add(root_of(module).value);
}

}  // namespace lode::ir
