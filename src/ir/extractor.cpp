#include "ir/extractor.h"

#include <bitset>

#include "ir/facts.h"
#include "ir/parser.h"
#include "ir/recurrence.h"

namespace lode::ir {

struct Extractor::State {
  // What the analyses found out about an instruction.
  struct Findings {
    uint32_t traits = 0;
    uint32_t depth = 0;
  };

  void list_definitions();
  void analyse_loops(const Function& function);
  void analyse_calls();
  void write_instructions();
  void write_other_values();
  void write_places();
  void write_value(const Value& value, uint32_t flags, Predicate predicate, Findings found);
  uint32_t number_of(ValueId id);
  uint32_t type_row(TypeId id);
  void add_feature(uint32_t key);

  Parser parser;
  const Module& module = parser.module();
  Flow flow;
  Recurrences recurrences;
  Components components;
  std::vector<Edge> calls;
  std::vector<Findings> findings;

  FactsWriter writer;
  std::vector<uint32_t> numbers;    // by ValueId, for what is no instruction
  std::vector<ValueId> others;      // by number, after the instructions
  std::vector<uint32_t> type_rows;  // by TypeId
  IdMap shapes, distinct_types;

  std::vector<symbols::Definition> definitions;
  std::string facts;
  std::vector<uint32_t> features;
  std::bitset<feature::kCount> has_feature;
};

Extractor::Extractor() : state_(std::make_unique<State>()) {}
Extractor::~Extractor() = default;

Extract Extractor::extract(std::string_view text) {
  State& state = *state_;
  const Module& module = state.parser.parse(text);
  state.list_definitions();
  state.facts.clear();
  for (const uint32_t key : state.features) state.has_feature[key] = false;
  state.features.clear();

  if (!module.instructions.empty()) {
    state.findings.assign(module.instructions.size(), {});
    for (const Function& function : module.functions) {
      if (function.branches_back) state.analyse_loops(function);
    }
    state.analyse_calls();

    state.writer.clear();
    state.numbers.assign(module.values.size(), kNone);
    state.others.clear();
    state.type_rows.assign(module.types.size(), kNone);
    state.shapes.clear();
    state.distinct_types.clear();
    state.write_instructions();
    state.write_other_values();
    state.write_places();
    state.writer.write(state.facts);
  }
  return {state.definitions, state.facts, state.features};
}

void Extractor::State::list_definitions() {
  definitions.clear();
  for (const Declaration& declaration : module.declarations) {
    const Value& value = module.values[declaration.value];
    if (value.implicit) continue;
    definitions.push_back({.name = unquoted(value.name),
                           .kind = kind_name(declaration.kind),
                           .line = declaration.line,
                           .last_line = declaration.last_line});
  }
}

void Extractor::State::analyse_loops(const Function& function) {
  flow.analyse(module, function);
  recurrences.analyse(module, function, flow);
  for (uint32_t i = function.instructions.begin; i < function.instructions.end; ++i) {
    const uint32_t block = module.instructions[i].block - function.blocks.begin;
    const Role role = recurrences.role(i);
    uint32_t& traits = findings[i].traits;
    findings[i].depth = flow.depth(block);
    if (flow.is_irreducible(block)) traits |= kIsIrreducible;
    if (role == Role::kInduction) traits |= kIsInduction;
    if (role == Role::kLcssa) traits |= kIsLcssa;
    if (is_reduction(role)) traits |= kIsReduction;
  }
}

void Extractor::State::analyse_calls() {
  const auto for_each_call = [&](const auto& visit) {
    for (uint32_t caller = 0; caller < module.functions.size(); ++caller) {
      const Range range = module.functions[caller].instructions;
      for (uint32_t i = range.begin; i < range.end; ++i) {
        if (!is_call(module.instructions[i].opcode)) continue;
        const ValueId callee = module.callee(module.instructions[i]);
        if (callee != kNone) visit(findings[i].traits, caller, module.values[callee]);
      }
    }
  };
  calls.clear();
  for_each_call([&](uint32_t& traits, uint32_t caller, const Value& callee) {
    if (callee.kind == ValueKind::kFunction) calls.push_back({caller, callee.index});
    if (is_commutative_intrinsic(unquoted(callee.name))) traits |= kIsCommutativeCall;
  });
  if (calls.empty()) return;
  components.find(module.functions.size(), calls);
  for_each_call([&](uint32_t& traits, uint32_t caller, const Value& callee) {
    if (callee.kind == ValueKind::kFunction && components.leader(caller) == components.leader(callee.index)) {
      traits |= kIsRecursive;
    }
  });
}

void Extractor::State::write_instructions() {
  auto& operands = writer.fields[kOperand];
  writer.fields[kOperandStart].push_back(0);
  for (size_t i = 0; i < module.instructions.size(); ++i) {
    const Instruction& instruction = module.instructions[i];
    writer.opcodes += static_cast<char>(instruction.opcode);
    add_feature(feature::of(instruction.opcode));
    for (const ValueId id : module.operands_of(instruction)) {
      const uint32_t number = number_of(id);
      operands.push_back(number);
      if (number < module.instructions.size())
        add_feature(feature::of(instruction.opcode, module.instructions[number].opcode));
    }
    // `call bitcast (@f to ...)` is a call of @f.
    if (is_call(instruction.opcode) && instruction.operands.size() > 0) {
      const Value& callee = module.values[module.operands_of(instruction).back()];
      if (callee.kind == ValueKind::kConstant && module.constants[callee.index].global != kNone) {
        operands.back() = number_of(module.constants[callee.index].global);
      }
    }
    writer.fields[kOperandStart].push_back(operands.size());
    write_value(module.values[instruction.value], instruction.flags, instruction.predicate, findings[i]);
  }
}

void Extractor::State::write_other_values() {
  for (const ValueId id : others) {
    const Value& value = module.values[id];
    uint32_t traits = 0;
    uint64_t literal = 0;
    if (value.kind == ValueKind::kConstant) {
      const Literal& constant = module.constants[value.index].literal;
      traits = constant.integer ? kIsConstant | kIsInteger : kIsConstant;
      literal = constant.lane;
    } else if (is_global(value.kind)) {
      traits = kIsConstant | kIsGlobal;
      for (const size_t length : feature::kPrefixLengths)
        add_feature(feature::of_prefix(unquoted(value.name).substr(0, length)));
    }
    writer.fields[kLiteral].push_back(writer.literal_row(literal));
    write_value(value, 0, 0, {traits});
  }
}

void Extractor::State::write_places() {
  uint32_t line = 0;
  for (const Instruction& instruction : module.instructions) {
    const uint32_t next = module.values[instruction.value].line;
    put_varint(writer.names, next - line);
    line = next;
  }
  for (const Function& function : module.functions) {
    put_varint(writer.names, function.instructions.size());
    put_string(writer.names, unquoted(module.values[function.value].name));
  }
}

void Extractor::State::write_value(const Value& value, uint32_t flags, Predicate predicate, Findings found) {
  auto& fields = writer.fields;
  const uint32_t type = type_row(value.type);
  uint32_t& shape =
      shapes[mix(uint64_t{type} << 32 | found.depth, uint64_t{flags} << 32 | found.traits << 8 | predicate)];
  if (shape == kNone) {
    shape = fields[kShapeType].size();
    fields[kShapeType].push_back(type);
    fields[kShapeFlags].push_back(flags);
    fields[kShapePredicate].push_back(predicate);
    fields[kShapeTraits].push_back(found.traits);
    fields[kShapeDepth].push_back(found.depth);
    for (uint32_t rest = found.traits; rest != 0; rest &= rest - 1)
      add_feature(feature::of(static_cast<Trait>(rest & -rest)));
  }
  fields[kShape].push_back(shape);
  fields[kUses].push_back(value.uses);

  if (value.kind == ValueKind::kConstant || value.name.empty()) {
    const bool one_line = value.name.find('\n') == std::string_view::npos;
    put_string(writer.names, one_line ? value.name : std::string_view(on_one_line(value.name)));
  } else {
    put_varint(writer.names, value.name.size() + 1);
    writer.names += sigil(value.kind);
    writer.names += value.name;
  }
}

uint32_t Extractor::State::number_of(ValueId id) {
  if (module.values[id].kind == ValueKind::kInstruction) return module.values[id].index;
  if (numbers[id] == kNone) {
    numbers[id] = module.instructions.size() + others.size();
    others.push_back(id);
  }
  return numbers[id];
}

// Types that differ only in what their pointers point at share a row.
uint32_t Extractor::State::type_row(TypeId id) {
  if (type_rows[id] != kNone) return type_rows[id];
  const Type& type = module.types[id];
  uint32_t& row = distinct_types[type.hash];
  if (row == kNone) {
    const Type& scalar = module.types[module.types.scalar(id)];
    row = writer.type_hashes.size();
    writer.type_hashes.push_back(type.hash);
    writer.fields[kTypeKind].push_back(static_cast<uint32_t>(type.kind));
    writer.fields[kTypeWidth].push_back(scalar.kind == TypeKind::kInteger ? scalar.size : 0);
  }
  return type_rows[id] = row;
}

void Extractor::State::add_feature(uint32_t key) {
  if (has_feature[key]) return;
  has_feature[key] = true;
  features.push_back(key);
}

}  // namespace lode::ir
