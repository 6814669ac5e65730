#include <array>

#include "ir/parser.h"

namespace lode::ir {

// An instruction that fails after its opcode is kept, with the operands read so far.
void Parser::instruction() {
  const Token first = token();
  const bool named = at(Tok::kLocal) || at_quoted_result();
  if (!named && !at(Tok::kOpcode) && !at(Tok::kFlag)) return fail("expected an instruction");
  if (!in_block_) open_block(nullptr);
  if (named) {
    advance();
    expect(Tok::kEqual, "expected '='");
    if (failed()) return;
  }

  Instruction instruction{.block = static_cast<uint32_t>(module_.blocks.size() - 1)};
  instruction.operands.begin = module_.operands.size();
  instruction.labels.begin = module_.labels.size();
  for (; at(Tok::kFlag); advance()) instruction.flags |= token().code;
  if (at(Tok::kOpcode)) instruction.opcode = static_cast<Opcode>(token().code);
  expect(Tok::kOpcode, "expected an instruction");
  for (; at(Tok::kFlag); advance()) instruction.flags |= token().code;
  const TypeId result = operands(instruction, named);
  trailer();
  instruction.operands.end = module_.operands.size();
  instruction.labels.end = module_.labels.size();
  instruction.begin = first.text.data() - module_.text.data();
  instruction.end = failed() ? instruction.begin + first.text.size() : passed_offset();

  if (named || result != kVoidType) {
    instruction.value = define_local(named ? &first : nullptr, ValueKind::kInstruction, result, first.line);
  } else {
    instruction.value = add_value("", ValueKind::kInstruction, result);
    module_.values.back().line = first.line;
  }
  module_.values[instruction.value].index = module_.instructions.size();
  module_.instructions.push_back(instruction);
  module_.blocks.back().instructions.end = module_.instructions.size();
  module_.blocks.back().last_line = failed() ? first.line : passed_line();
  in_block_ = !is_terminator(instruction.opcode);
}

// Reads what follows the opcode and its flags, and returns the result's type.
TypeId Parser::operands(Instruction& instruction, bool named) {
  Types& types = module_.types;
  const Opcode opcode = instruction.opcode;
  const auto comma = [&] { expect(Tok::kComma, "expected ','"); };
  const auto next_operand = [&] {
    comma();
    return typed_operand();
  };
  if (is_comparison(opcode) || opcode == Opcode::kAtomicRMW) {
    instruction.predicate = find_predicate(opcode, token().text);
    if (instruction.predicate == 0)
      fail(is_comparison(opcode) ? "expected a predicate" : "expected an operation");
    advance();
  }
  if (is_binary(opcode) || is_comparison(opcode)) {
    const TypeId both = typed_operand();
    comma();
    operand(both);
    return opcode == Opcode::kICmp || opcode == Opcode::kFCmp ? types.shaped_like(both, types.integer(1))
                                                              : both;
  }
  if (is_cast(opcode)) {
    typed_operand();
    expect(Tok::kTo, "expected 'to'");
    return type();
  }
  if (is_call(opcode)) return call(opcode, named);
  if (is_terminator(opcode)) return terminator(opcode);

  switch (opcode) {
    case Opcode::kLoad:
    case Opcode::kGetElementPtr:
      return access(opcode);
    case Opcode::kStore:
      typed_operand();
      next_operand();
      return kVoidType;
    case Opcode::kPhi:
      return phi();
    case Opcode::kAlloca:
    case Opcode::kMalloc:
      return allocation();
    case Opcode::kFNeg:
    case Opcode::kFreeze:
      return typed_operand();
    case Opcode::kFree:
      typed_operand();
      return kVoidType;
    case Opcode::kSelect:
      typed_operand();
      next_operand();
      return next_operand();
    case Opcode::kExtractElement: {
      const TypeId vector = typed_operand();
      next_operand();
      return types.element(vector);
    }
    case Opcode::kInsertElement:
    case Opcode::kShuffleVector: {
      const TypeId vector = typed_operand();
      next_operand();
      const TypeId mask = next_operand();
      return opcode == Opcode::kInsertElement ? vector : types.shaped_like(mask, types.element(vector));
    }
    case Opcode::kExtractValue:
    case Opcode::kGetResult:
    case Opcode::kInsertValue: {
      const TypeId aggregate = typed_operand();
      if (opcode == Opcode::kInsertValue) next_operand();
      if (opcode != Opcode::kInsertValue) indexed_.push_back(module_.instructions.size());
      indexes();
      return aggregate;
    }
    case Opcode::kVAArg:
      typed_operand();
      comma();
      return type();
    case Opcode::kCmpXchg: {
      typed_operand();
      next_operand();
      const std::array pair{next_operand(), types.integer(1)};
      return types.make(TypeKind::kStruct, kNone, 0, pair);
    }
    case Opcode::kAtomicRMW:
      typed_operand();
      return next_operand();
    case Opcode::kLandingPad:
    case Opcode::kCatchPad:
    case Opcode::kCleanupPad:
      return pad(opcode);
    default:
      return named ? kUnknownType : kVoidType;
  }
}

void Parser::operand(TypeId type) {
  const ValueId id = value(type);
  if (failed()) return;
  module_.operands.push_back(id);
  ++module_.values[id].uses;
}

TypeId Parser::typed_operand() {
  const TypeId written = type();
  operand(written);
  return written;
}

// Whether a comma leads to another operand, and not to an alignment or to metadata.
bool Parser::more_operands() { return accept(Tok::kComma) && at_type(); }

void Parser::label() {
  if (!at(Tok::kLocal)) return fail("expected a label");
  module_.labels.push_back(local(kLabelType));
}

// A successor.
void Parser::typed_label() {
  expect("label", "expected 'label'");
  label();
  if (failed()) return;
  Value& target = module_.values[module_.labels.back()];
  ++target.uses;
  branches_back_ = branches_back_ || target.kind == ValueKind::kBlock;
}

void Parser::label_list() {
  expect(Tok::kOpenSquare, "expected '['");
  for (bool more = !at(Tok::kCloseSquare); more; more = accept(Tok::kComma)) typed_label();
  expect(Tok::kCloseSquare, "expected ',' or ']'");
}

void Parser::unwind_destination() {
  expect("unwind", "expected 'unwind'");
  if (!accept(Tok::kTo)) return typed_label();
  expect("caller", "expected 'caller'");
}

// From just inside the opening bracket.
void Parser::arguments(Tok closer) {
  for (bool more = !at(closer); more && !accept(Tok::kEllipsis); more = accept(Tok::kComma)) {
    const TypeId written = type();
    skip_attributes();
    operand(written);
    skip_attributes();  // where LLVM 2.0 put them
  }
  expect(closer, "expected ',' or a closing bracket");
}

void Parser::indexes() {
  expect(Tok::kComma, "expected ','");
  do operand(module_.types.integer(32));
  while (accept(Tok::kComma) && at(Tok::kInteger));
}

TypeId Parser::call(Opcode opcode, bool named) {
  const Types& types = module_.types;
  skip_attributes();
  const TypeId written = type();
  const ValueId callee = value(kPointerType);
  const bool has_callee = !failed();
  expect(Tok::kOpenParen, "expected '('");
  arguments(Tok::kCloseParen);
  if (has_callee) {
    module_.operands.push_back(callee);
    ++module_.values[callee].uses;
  }
  skip_attributes();

  if (accept(Tok::kOpenSquare)) {
    const size_t kept = module_.operands.size();
    do {
      expect(Tok::kString, "expected a bundle's tag");
      expect(Tok::kOpenParen, "expected '('");
      arguments(Tok::kCloseParen);
    } while (accept(Tok::kComma));
    expect(Tok::kCloseSquare, "expected ',' or ']'");
    module_.operands.resize(kept);
  }
  if (opcode != Opcode::kCall) {
    expect(Tok::kTo, "expected 'to'");
    typed_label();
    if (opcode == Opcode::kInvoke) unwind_destination();
    if (opcode == Opcode::kCallBr) label_list();
  }

  if (types[written].kind == TypeKind::kFunction) return types[written].inner;
  if (types[written].kind != TypeKind::kPointer || leading_types_) return written;
  // A pointer to a function is the callee's type before LLVM 3.7, and the result's type since.
  const Type& pointee = types[types.resolve(types.element(written))];
  if (pointee.kind != TypeKind::kFunction) return written;
  const Value& called = module_.values[callee];
  const bool declared = called.kind == ValueKind::kFunction || called.kind == ValueKind::kPrototype;
  const bool is_callee_type =
      declared ? called.type == written : bare_pointers_ || !named || pointee.size != 0;
  return is_callee_type ? pointee.inner : written;
}

TypeId Parser::phi() {
  const TypeId result = type();
  while (accept(Tok::kOpenSquare)) {
    operand(result);
    expect(Tok::kComma, "expected ','");
    label();
    expect(Tok::kCloseSquare, "expected ']'");
    if (!accept(Tok::kComma)) break;
  }
  return result;
}

// A load or a getelementptr, with or without a leading type.
TypeId Parser::access(Opcode opcode) {
  Types& types = module_.types;
  const TypeId first = type();
  const bool leading = accept(Tok::kComma);
  (leading ? leading_types_ : bare_pointers_) = true;
  TypeId pointer = leading ? type() : first;
  operand(pointer);
  if (opcode == Opcode::kLoad) return leading ? first : types.element(pointer);

  while (more_operands()) {
    const TypeId index = typed_operand();
    if (is_vector(types[index].kind)) pointer = types.shaped_like(index, types.scalar(pointer));
  }
  const Type& base = types[types.scalar(pointer)];
  if (base.kind == TypeKind::kNamed || base.inner != kNone) indexed_.push_back(module_.instructions.size());
  return pointer;
}

TypeId Parser::allocation() {
  while (accept("inalloca") || accept("swifterror")) continue;
  const TypeId content = type();
  if (more_operands()) {
    typed_operand();
    accept(Tok::kComma);
  }
  if (accept("align")) {
    count();
    accept(Tok::kComma);
  }
  return module_.types.make(TypeKind::kPointer, content, address_space());
}

TypeId Parser::terminator(Opcode opcode) {
  const auto comma = [&] { expect(Tok::kComma, "expected ','"); };
  switch (opcode) {
    case Opcode::kRet:
      if (const TypeId returned = type(); returned != kVoidType) {
        operand(returned);
        while (more_operands()) typed_operand();  // LLVM 2.3 returns several values
      }
      break;
    case Opcode::kBr:
      if (!at("label")) {
        typed_operand();
        comma();
        typed_label();
        comma();
      }
      typed_label();
      break;
    case Opcode::kSwitch:
      typed_operand();
      comma();
      typed_label();
      expect(Tok::kOpenSquare, "expected '['");
      while (!accept(Tok::kCloseSquare) && !failed()) {
        typed_operand();
        comma();
        typed_label();
      }
      break;
    case Opcode::kIndirectBr:
      typed_operand();
      comma();
      label_list();
      break;
    case Opcode::kResume:
      typed_operand();
      break;
    case Opcode::kCatchSwitch:
      expect("within", "expected 'within'");
      operand(kTokenType);
      label_list();
      unwind_destination();
      return kTokenType;
    case Opcode::kCatchRet:
    case Opcode::kCleanupRet:
      expect("from", "expected 'from'");
      operand(kTokenType);
      if (opcode == Opcode::kCleanupRet) {
        unwind_destination();
      } else {
        expect(Tok::kTo, "expected 'to'");
        typed_label();
      }
      break;
    default:
      break;
  }
  return kVoidType;
}

TypeId Parser::pad(Opcode opcode) {
  if (opcode != Opcode::kLandingPad) {
    expect("within", "expected 'within'");
    operand(kTokenType);
    expect(Tok::kOpenSquare, "expected '['");
    arguments(Tok::kCloseSquare);
    return kTokenType;
  }
  const TypeId result = type();
  for (;;) {
    if (accept("personality") || accept("catch") || accept("filter")) {
      typed_operand();
    } else if (!accept("cleanup")) {
      return result;
    }
  }
}

// Passes over orderings, alignment and attached metadata.
void Parser::trailer() {
  for (;;) {
    const bool comma = accept(Tok::kComma);
    if (at(Tok::kMetadata) || at(Tok::kBang)) {
      if (token().starts_line && lexer().peek() == '=') return;
      skip_metadata();
    } else if ((token().starts_line && !comma) || !skip_attribute()) {
      if (comma) fail("expected an alignment or metadata");
      return;
    }
  }
}

// Until now, such an instruction has had the type of the pointer or aggregate that it indexes.
void Parser::resolve_indexed_type(const Instruction& instruction) {
  Types& types = module_.types;
  TypeId& result = module_.values[instruction.value].type;
  const bool address = instruction.opcode == Opcode::kGetElementPtr;
  const TypeId base = address ? types.resolve(types.scalar(result)) : result;
  TypeId reached = base;
  const auto operands = module_.operands_of(instruction);
  if (operands.size() < 2) return;
  for (const ValueId id : operands.subspan(1)) {
    const Value& index = module_.values[id];
    reached = types.element(
        reached, index.kind == ValueKind::kConstant ? module_.constants[index.index].literal.lane : 0);
  }
  result = address ? types.shaped_like(result, types.make(TypeKind::kPointer, reached, types[base].size))
                   : reached;
}

}  // namespace lode::ir
