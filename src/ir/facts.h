// What an index keeps of a file so that patterns can be matched without parsing it. Values are numbered with
// the instructions first, then the other operands. Each column can be read at any place without unpacking:
//
//   string     opcodes, a byte for each instruction
//   for each Field:
//     varint   rows
//     byte     bits in each row, at most 32
//     bytes    the rows, low bit first
//   string     words: 64 bits for each type's hash, then for each large literal
//   varint     size of the names, unpacked
//   bytes      the names, as an LZ4 block, which only a hit or a callee's name needs:
//                each value's name; each instruction's line, as a varint from the one before;
//                for each function, its instruction count and name
//   7 bytes    padding, so that a row can be read as 64 bits
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/bytes.h"
#include "ir/opcode.h"
#include "ir/types.h"

namespace lode::ir {

enum Field : uint8_t {
  kOperandStart,  // by instruction, and one more: into kOperand
  kOperand,       // values
  kUses,          // by value
  kShape,         // by value: a row of the next five fields, which few distinct rows serve
  kShapeFlags,
  kShapePredicate,
  kShapeTraits,
  kShapeDepth,
  kShapeType,  // a row of the next two fields, and of the words
  kTypeKind,
  kTypeWidth,  // in bits, of an integer or of a vector's integers
  kLiteral,    // by value, after the instructions: see literal_row()
  kFieldCount,
};

enum Trait : uint32_t {
  kIsConstant = 1 << 0,
  kIsInteger = 1 << 1,  // a constant, scalar or splat
  kIsGlobal = 1 << 2,
  kIsCommutativeCall = 1 << 3,
  kIsInduction = 1 << 4,
  kIsReduction = 1 << 5,
  kIsLcssa = 1 << 6,
  kIsIrreducible = 1 << 7,
  kIsRecursive = 1 << 8,
};

// The keys under which an index files the facts, so that a pattern reads only the files that can match.
namespace feature {
inline constexpr uint32_t kCount = 1 << 17;
constexpr uint32_t of(Opcode opcode) { return static_cast<uint32_t>(opcode); }
constexpr uint32_t of(Trait trait) { return 96 + std::countr_zero(static_cast<uint32_t>(trait)); }
// An instruction with another among its operands.
constexpr uint32_t of(Opcode user, Opcode operand) { return 128 * (1 + of(user)) + of(operand); }
// A global operand, known by as much of its name as each of these lengths holds.
inline constexpr std::array<size_t, 2> kPrefixLengths = {9, 18};
uint32_t of_prefix(std::string_view prefix);
}  // namespace feature

// Builds one file's facts.
struct FactsWriter {
  std::string opcodes;
  std::array<std::vector<uint32_t>, kFieldCount> fields;
  std::vector<uint64_t> type_hashes, large_literals;
  std::string names;

  void clear();
  // A small literal is its zigzag, doubled; an odd row holds the index of a large one.
  uint32_t literal_row(uint64_t literal);
  void write(std::string& out) const;
};

// Reads facts in place. Every call throws CorruptData rather than read out of bounds.
class Facts {
 public:
  void open(std::string_view bytes);

  std::string_view opcodes() const { return opcodes_; }
  bool is_instruction(uint32_t value) const { return value < opcodes_.size(); }
  Opcode opcode(uint32_t instruction) const { return static_cast<Opcode>(opcodes_[instruction]); }

  uint32_t get(Field field, uint32_t row) const {
    const Column& column = columns_[field];
    if (row >= column.rows) [[unlikely]]
      damaged();
    const uint64_t bit = uint64_t{row} * column.bits;
    return load<uint64_t>(column.bytes + bit / 8) >> bit % 8 & ((uint64_t{1} << column.bits) - 1);
  }
  // One of a value's shape's fields.
  uint32_t shape(Field field, uint32_t value) const { return get(field, get(kShape, value)); }
  uint64_t type_hash(uint32_t type) const { return word(type); }
  // A constant's Literal::lane.
  uint64_t literal(uint32_t value) const;

  // These unpack the names once, and their results last until open().
  std::string_view name(uint32_t value);
  uint32_t line(uint32_t instruction);
  std::string_view function(uint32_t instruction);

 private:
  struct Column {
    const char* bytes = nullptr;
    uint32_t rows = 0, bits = 0;
  };
  struct FunctionName {
    uint64_t end;  // of its instructions
    std::string_view name;
  };

  [[noreturn]] static void damaged();
  uint64_t word(uint64_t index) const;
  void unpack_names();

  std::string_view opcodes_, words_, packed_names_;
  std::array<Column, kFieldCount> columns_;
  uint64_t names_size_ = 0;
  bool unpacked_ = false;
  std::string buffer_;
  std::vector<std::string_view> names_;
  std::vector<uint32_t> lines_;
  std::vector<FunctionName> functions_;
};

}  // namespace lode::ir
