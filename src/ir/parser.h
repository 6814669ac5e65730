// One grammar for the textual IR of LLVM 2 to 22. It reads what bears on values, types and control flow, and
// passes over attributes and metadata by their shape alone, so new ones need no change here. After an error
// it takes up again at the next line. Nesting is kept in vectors, never on the call stack.
#pragma once

#include <string_view>
#include <vector>

#include "ir/cursor.h"
#include "ir/module.h"

namespace lode::ir {

enum class Detail {
  kFacts,
  kPlaces,  // also Module::mentions and debug_lines
};

// Parses many files in turn, reusing its memory. A module lasts until the next call, and no longer than its
// text.
class Parser : public Cursor {
 public:
  static constexpr size_t kMaxSize = 1 << 30;

  // Takes any bytes. Throws Error only past kMaxSize.
  const Module& parse(std::string_view text, Detail detail = Detail::kFacts);
  // Takes lines from within a function, as the body of a nameless one.
  const Module& parse_fragment(std::string_view text);

  // For grammars that embed IR's types and constants.
  void begin(std::string_view text, Detail detail = Detail::kFacts);
  const Module& module() const { return module_; }
  bool at_type() const;
  // Without `functions`, a parenthesis after the type is left unread.
  TypeId type(bool functions = true);
  Constant constant(TypeId type);

 private:
  // parser.cpp: a module's statements.
  void statement();
  void end_declaration();
  void type_definition(const Token* name);
  void global(const Token* name);
  void metadata_definition();
  void function();
  TypeId parameters(TypeId result, bool named);
  void function_attributes(bool has_body);
  void body(Function& function);
  void report_undefined(size_t first_value);
  void body_statement();
  void open_block(const Token* label);
  void close_block();
  void report(const Problem& problem);
  void resume_after(uint32_t start);
  void finish();

  // parser_names.cpp: names, and what is skipped.
  static uint64_t key_of(std::string_view name);
  std::string_view numeral(uint32_t number);
  ValueId add_value(std::string_view name, ValueKind kind, TypeId type);
  ValueId lookup(IdMap& names, std::string_view name, ValueKind kind);
  void mention(const Token& name, ValueId value, bool defines = false);
  ValueId local(TypeId type);
  ValueId global_name();
  TypeId named_type();
  bool is_quoted_label(std::string_view digits);
  ValueId define_local(const Token* name, ValueKind kind, TypeId type, uint32_t line);
  ValueId declare(const Token* name, ValueKind kind, uint32_t line);
  bool at_quoted_result() const;
  void skip_token(bool in_metadata, bool defines = false);
  void skip_group(bool in_metadata = false);
  void skip_statement();
  bool skip_attribute();
  void skip_attributes();
  void skip_metadata();

  // parser_types.cpp
  struct OpenType {
    TypeKind kind;
    TypeId result;
    uint64_t size;
    size_t first_member;
  };
  bool open_type(TypeId& type);
  bool close_type(TypeId& type);
  TypeId simple_type();
  uint64_t count();
  uint64_t address_space();

  // parser_constants.cpp
  struct OpenConstant {
    Tok closer;
    bool packed = false;
    bool started = false;
    Opcode opcode = Opcode::kUnknown;
    uint64_t expression = 0;  // a hash of the words before its parenthesis; 0 for an aggregate or a splat
    TypeId type = kUnknownType;
    size_t first_global = 0;
    ValueId global = kNone;
    Elements elements;
  };
  bool open_constant(TypeId type);
  bool next_element(TypeId& element);
  Constant close_constant();
  Constant simple_constant(TypeId type);
  Constant block_address();
  ValueId intern(const Constant& constant, TypeId type, std::string_view text);
  ValueId value(TypeId type);
  void metadata_operand();

  // parser_instructions.cpp
  void instruction();
  TypeId operands(Instruction& instruction, bool named);
  void operand(TypeId type);
  TypeId typed_operand();
  bool more_operands();
  void label();
  void typed_label();
  void label_list();
  void unwind_destination();
  void arguments(Tok closer);
  void indexes();
  TypeId call(Opcode opcode, bool named);
  TypeId phi();
  TypeId access(Opcode opcode);
  TypeId allocation();
  TypeId terminator(Opcode opcode);
  TypeId pad(Opcode opcode);
  void trailer();
  void resolve_indexed_type(const Instruction& instruction);

  struct AddressedBlock {
    Token label;
    ValueId function;
  };

  Module module_;
  bool places_ = false;
  bool fragment_ = false;
  bool recovering_ = false;     // nothing has been read since the last error
  bool leading_types_ = false;  // it writes `load i32, ptr %p`, as LLVM has since 3.7
  bool named_numbers_ = false;  // `7:` is the label `%"7"`, as it was before LLVM 9
  bool bare_pointers_ = false;  // it writes `load i32* %p`

  IdMap locals_, globals_, type_names_, other_names_, constants_, block_names_;
  IdMap counted_;                                              // the constants whose globals count as used
  uint32_t next_local_ = 0, next_global_ = 0, next_type_ = 0;  // the numbers of what is unnamed
  uint32_t undefined_locals_ = 0;
  ValueId function_ = kNone;  // whose body is being read
  bool in_block_ = false;
  bool branches_back_ = false;

  std::vector<OpenType> open_types_;
  std::vector<TypeId> members_, parameters_;
  std::vector<OpenConstant> open_constants_;
  std::vector<ValueId> inner_globals_;
  std::vector<uint32_t> indexed_;  // instructions whose types wait for the definitions of named types
  std::vector<AddressedBlock> addressed_blocks_;
};

}  // namespace lode::ir
