// One file of IR, parsed. Its parts lie in flat arrays and refer to each other by index.
#pragma once

#include <cstdint>
#include <deque>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "ir/literal.h"
#include "ir/opcode.h"
#include "ir/types.h"

namespace lode::ir {

using ValueId = uint32_t;

enum class ValueKind : uint8_t {
  kUndefinedLocal,
  kArgument,
  kInstruction,
  kBlock,
  kConstant,
  kUndefinedGlobal,
  kFunction,
  kPrototype,
  kVariable,
  kAlias,
  kType,
  kAttributes,
  kMetadata,
};

constexpr bool is_global(ValueKind kind) {
  return kind >= ValueKind::kUndefinedGlobal && kind <= ValueKind::kAlias;
}

// Anything that has a name or can be an operand.
struct Value {
  // Without the sigil, with any quotes; a constant's text; empty for an instruction without a result.
  std::string_view name;
  ValueKind kind = ValueKind::kUndefinedLocal;
  bool implicit = false;  // its number is written nowhere in its definition
  TypeId type = kUnknownType;
  // Into the module's instructions, blocks, constants or functions; for an alias, its target's ValueId.
  uint32_t index = kNone;
  uint32_t uses = 0;  // as an operand, metadata aside
  uint32_t line = 0;  // of its definition; 0 if it has none
};

struct Constant {
  Literal literal;
  ValueId global = kNone;  // that it merely casts
};

// The indexes from `begin` up to `end`.
struct Range {
  uint32_t begin = 0, end = 0;

  uint32_t size() const { return end - begin; }
};

struct Instruction {
  Opcode opcode = Opcode::kUnknown;
  Predicate predicate = 0;
  uint32_t flags = 0;
  ValueId value = kNone;
  uint32_t block = 0;
  // Values in written order, labels aside. A call's callee comes last, and operand bundles are left out.
  // The indexes of an extractvalue or insertvalue are i32 constants.
  Range operands;
  Range labels;                 // a terminator's successors, or a phi's incoming blocks
  uint32_t begin = 0, end = 0;  // the offsets of its text
};

struct Block {
  ValueId value = kNone;
  Range instructions;
  uint32_t offset = 0;  // of its label, or else of its first statement
  uint32_t last_line = 0;
};

// A function with a body.
struct Function {
  ValueId value = kNone;
  Range blocks, instructions;
  uint32_t line = 0, last_line = 0;
  bool branches_back = false;  // if not, it has no cycle
  bool has_problem = false;
};

// A statement that defines or declares a global or a type.
struct Declaration {
  ValueId value = kNone;
  ValueKind kind = ValueKind::kUndefinedGlobal;
  uint32_t line = 0, last_line = 0;
  uint32_t end = 0;  // the offset after its last token, a function's body aside
};

// A place where a name is written.
struct Mention {
  uint32_t offset = 0, length = 0;
  ValueId value = kNone;
  bool defines = false;
};

struct Problem {
  uint32_t offset = 0, line = 0;
  std::string_view reason;
  bool undefined_name = false;
};

struct Module {
  std::string_view text;
  Types types;
  bool typed_pointers = false;  // whether it writes `i32*`

  std::vector<Value> values;
  std::vector<Constant> constants;
  std::vector<Instruction> instructions;
  std::vector<ValueId> operands, labels;
  std::vector<Block> blocks;
  std::vector<Function> functions;
  std::vector<Declaration> declarations;
  std::vector<Problem> problems;

  // With Detail::kPlaces only.
  std::vector<Mention> mentions;   // in order
  std::vector<Range> debug_lines;  // of each debug record and metadata definition

  std::deque<std::string> numerals;  // the names of implicit values

  void clear();

  std::span<const ValueId> operands_of(const Instruction& instruction) const {
    return std::span(operands).subspan(instruction.operands.begin, instruction.operands.size());
  }
  std::span<const ValueId> labels_of(const Instruction& instruction) const {
    return std::span(labels).subspan(instruction.labels.begin, instruction.labels.size());
  }
  // The global that a call calls, through any cast or alias; kNone if it is no such call.
  ValueId callee(const Instruction& instruction) const;

  // With its sigil: "%x", "@g", "-1".
  std::string spell(ValueId id) const;
  std::string spell_type(ValueId id) const { return types.spell(values[id].type, typed_pointers); }
  // Throws Error if no function of that name, with or without its sigil and quotes, has a body.
  const Function& function_named(std::string_view name) const;
};

// '\0' for a constant.
char sigil(ValueKind kind);
// "function", "label", "argument".
std::string_view kind_name(ValueKind kind);

}  // namespace lode::ir
