#include "base/hash.h"
#include "ir/parser.h"

namespace lode::ir {

ValueId Parser::value(TypeId type) {
  if (at(Tok::kLocal) && type != kMetadataType && (!token().starts_line || lexer().peek() != '='))
    return local(type);
  if (at(Tok::kGlobal)) return global_name();
  const uint32_t start = offset();
  Constant read;
  if (type == kMetadataType) {
    metadata_operand();
    read.literal = Literal::of(hash64(text_since(start)));
  } else {
    read = constant(type);
  }
  return intern(read, type, text_since(start));
}

// What follows the type `metadata`: a node, or a value that does not count as used.
void Parser::metadata_operand() {
  if (at(Tok::kMetadata) || at(Tok::kBang)) return skip_metadata();
  const TypeId wrapped = type();
  if (wrapped == kMetadataType) return skip_metadata();
  value(wrapped);
}

ValueId Parser::intern(const Constant& constant, TypeId type, std::string_view text) {
  ValueId& id = constants_[mix(module_.types[type].hash, constant.literal.exact)];
  if (id == kNone) {
    id = add_value(text, ValueKind::kConstant, type);
    module_.values.back().index = module_.constants.size();
    module_.constants.push_back(constant);
  }
  return id;
}

Constant Parser::constant(TypeId type) {
  for (;;) {
    Constant done;
    bool whole = !open_constant(type);
    if (whole) done = simple_constant(type);
    for (;; whole = true) {
      if (whole) {
        if (open_constants_.empty()) return done;
        open_constants_.back().elements.add(done.literal);
        open_constants_.back().global = done.global;
      }
      if (next_element(type)) break;
      done = close_constant();
    }
  }
}

// Reads up to the first element of an aggregate or an expression, if one starts here.
bool Parser::open_constant(TypeId type) {
  if (!is_opening(kind()) && !at(Tok::kOpcode) && !at(Tok::kSplat) && !at(Tok::kPtrAuth)) return false;
  OpenConstant open{.closer = Tok::kCloseParen, .type = type, .first_global = inner_globals_.size()};
  if (accept(Tok::kOpenAngle)) {
    open.packed = accept(Tok::kOpenBrace);
    open.closer = open.packed ? Tok::kCloseBrace : Tok::kCloseAngle;
  } else if (accept(Tok::kOpenSquare)) {
    open.closer = Tok::kCloseSquare;
  } else if (accept(Tok::kOpenBrace)) {
    open.closer = Tok::kCloseBrace;
  } else if (at(Tok::kOpenParen)) {
    return false;
  } else {
    if (at(Tok::kOpcode)) open.opcode = static_cast<Opcode>(token().code);
    if (!accept(Tok::kSplat)) {
      do {
        open.expression = mix(open.expression, hash64(token().text));
        const bool range = at("inrange");
        advance();
        if (range) skip_group();
      } while (at(Tok::kFlag) || at(Tok::kWord) || at(Tok::kTrue) || at(Tok::kFalse));
    }
    expect(Tok::kOpenParen, "expected '('");
  }
  open_constants_.push_back(open);
  return true;
}

// Reads up to the next element's value, and gives its type. False at the end of the innermost open constant.
bool Parser::next_element(TypeId& element) {
  OpenConstant& open = open_constants_.back();
  while (!at(open.closer) && !at(Tok::kEnd)) {
    if (open.expression != 0 && accept(Tok::kTo)) {
      open.expression = mix(open.expression, module_.types[type()].hash);
      continue;
    }
    if (open.started) expect(Tok::kComma, "expected ',' or a closing bracket");
    open.started = true;
    if (open.expression == 0) {
      element = type();
      return true;
    }
    accept("inrange");
    if (at(Tok::kInteger)) {
      open.expression = mix(open.expression, count());
      continue;
    }
    element = type();
    open.expression = mix(open.expression, module_.types[element].hash);
    if (!at(Tok::kComma)) return true;  // else it is getelementptr's leading type
  }
  return false;
}

Constant Parser::close_constant() {
  const OpenConstant open = open_constants_.back();
  open_constants_.pop_back();
  expect(open.closer, "expected a closing bracket");
  if (open.packed) expect(Tok::kCloseAngle, "expected '>'");

  Constant done{open.elements.result(), is_cast(open.opcode) ? open.global : kNone};
  if (open.expression != 0) done.literal = Literal::of(mix(open.expression, done.literal.exact));
  if (!is_vector(module_.types[open.type].kind)) done.literal = Literal::of(done.literal.exact);

  // LLVM keeps one copy of each constant, so the globals within it are used once however often it is written.
  if (inner_globals_.size() > open.first_global) {
    uint32_t& seen = counted_[mix(open.type, done.literal.exact)];
    if (seen == kNone) {
      for (const ValueId id : std::span(inner_globals_).subspan(open.first_global)) ++module_.values[id].uses;
      seen = 0;
    }
    inner_globals_.resize(open.first_global);
  }
  return done;
}

Constant Parser::simple_constant(TypeId type) {
  const Type& scalar = module_.types[module_.types.scalar(type)];
  const bool integer = scalar.kind == TypeKind::kInteger;
  Literal literal;
  switch (kind()) {
    case Tok::kInteger:
      literal = Literal::of(integer_value(token().text, integer ? scalar.size : 64).value, true);
      break;
    case Tok::kFloat:
      literal = Literal::of(float_value(token().text));
      break;
    case Tok::kTrue:
      literal = Literal::of(-1, true);
      break;
    case Tok::kFalse:
    case Tok::kZero:
      literal = Literal::of(0, integer);
      break;
    case Tok::kUndef:
      literal = Literal::of(kUndefLiteral);
      break;
    case Tok::kPoison:
      literal = Literal::of(kPoisonLiteral);
      break;
    case Tok::kBytes: {
      Elements bytes;
      for (const char byte : unescaped(unquoted(token().text.substr(1))))
        bytes.add(Literal::of(static_cast<int8_t>(byte)));
      literal = Literal::of(bytes.result().exact);
      break;
    }
    case Tok::kGlobal:
    case Tok::kWrapper: {
      const uint64_t wrapper = at(Tok::kWrapper) ? hash64(token().text) : 0;
      accept(Tok::kWrapper);
      if (!at(Tok::kGlobal)) fail("expected a global");
      if (failed()) return {};
      literal = Literal::of(mix(wrapper, key_of(token().text.substr(1))));
      const ValueId id = global_name();
      if (open_constants_.empty()) ++module_.values[id].uses;
      if (!open_constants_.empty()) inner_globals_.push_back(id);
      return {literal, id};
    }
    case Tok::kBlockAddress:
      return block_address();
    case Tok::kAsm: {
      const uint32_t start = offset();
      do advance();
      while (at(Tok::kWord) || at("unwind"));
      expect(Tok::kString, "expected a string");
      expect(Tok::kComma, "expected ','");
      expect(Tok::kString, "expected a string");
      return {Literal::of(hash64(text_since(start)))};
    }
    case Tok::kMetadata:
    case Tok::kBang:
      skip_metadata();
      return {Literal::of(kUndefLiteral)};
    default:
      fail("expected a value");
      return {Literal::of(kUndefLiteral)};
  }
  advance();
  return {literal};
}

Constant Parser::block_address() {
  advance();
  expect(Tok::kOpenParen, "expected '('");
  if (!at(Tok::kGlobal)) fail("expected a function");
  if (failed()) return {};
  const uint64_t function_key = key_of(token().text.substr(1));
  const ValueId function = global_name();
  ++module_.values[function].uses;
  expect(Tok::kComma, "expected ','");
  if (!at(Tok::kLocal)) fail("expected a label");
  if (failed()) return {};
  const Literal literal = Literal::of(mix(function_key, key_of(token().text.substr(1))));
  if (places_) addressed_blocks_.push_back({token(), function});
  advance();
  expect(Tok::kCloseParen, "expected ')'");
  return {literal};
}

}  // namespace lode::ir
