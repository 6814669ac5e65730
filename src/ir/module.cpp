#include "ir/module.h"

#include <fmt/core.h>

#include "base/error.h"
#include "ir/lexer.h"

namespace lode::ir {

void Module::clear() {
  types.clear();
  typed_pointers = false;
  values.clear();
  constants.clear();
  instructions.clear();
  operands.clear();
  labels.clear();
  blocks.clear();
  functions.clear();
  declarations.clear();
  problems.clear();
  mentions.clear();
  debug_lines.clear();
  numerals.clear();
}

ValueId Module::callee(const Instruction& instruction) const {
  if (!is_call(instruction.opcode) || instruction.operands.size() == 0) return kNone;
  constexpr int kMaxAliases = 16;  // they can form a ring
  ValueId id = operands[instruction.operands.end - 1];
  if (values[id].kind == ValueKind::kConstant) id = constants[values[id].index].global;
  for (int hops = 0; id != kNone && values[id].kind == ValueKind::kAlias && hops < kMaxAliases; ++hops) {
    id = values[id].index;
  }
  return id != kNone && is_global(values[id].kind) ? id : kNone;
}

std::string Module::spell(ValueId id) const {
  const Value& value = values[id];
  if (value.kind == ValueKind::kConstant || value.name.empty()) return on_one_line(value.name);
  return sigil(value.kind) + on_one_line(value.name);
}

const Function& Module::function_named(std::string_view name) const {
  for (const std::string_view wanted : {name, name.substr(name.starts_with('@') ? 1 : 0)}) {
    for (const Function& function : functions) {
      if (unquoted(values[function.value].name) == unquoted(wanted)) return function;
    }
  }
  throw Error(fmt::format("no function '{}' is defined", name));
}

char sigil(ValueKind kind) {
  if (is_global(kind)) return '@';
  if (kind == ValueKind::kAttributes) return '#';
  if (kind == ValueKind::kMetadata) return '!';
  return kind == ValueKind::kConstant ? '\0' : '%';
}

std::string_view kind_name(ValueKind kind) {
  constexpr std::string_view kNames[] = {"undefined", "argument",   "value",     "label",    "constant",
                                         "undefined", "function",   "prototype", "variable", "alias",
                                         "type",      "attributes", "metadata"};
  return kNames[static_cast<size_t>(kind)];
}

}  // namespace lode::ir
