// How the parser resolves names, and passes over what it need not understand.

#include <algorithm>

#include "base/hash.h"
#include "base/wording.h"
#include "ir/parser.h"

namespace lode::ir {
namespace {

std::string_view bare_name(const Token& token) {
  return token.text.substr(token.kind == Tok::kLabel || token.kind == Tok::kString ? 0 : 1);
}

// kNone if the name is no number.
uint32_t number_in(std::string_view name) {
  if (name.empty() || !is_digit(name[0])) return kNone;
  return std::min<uint64_t>(whole_number(name).value_or(kNone), kNone);
}

}  // namespace

// `x`, `"x"` and `"\78"` are one name, as are `7` and `07`; `"7"` is another.
uint64_t Parser::key_of(std::string_view name) {
  if (name.starts_with('"')) [[unlikely]]
    return hash64(unescaped(unquoted(name)));
  const uint32_t number = number_in(name);
  return number == kNone ? hash64(name) : mix(0, number);
}

std::string_view Parser::numeral(uint32_t number) {
  return number == 0 ? std::string_view("0") : module_.numerals.emplace_back(std::to_string(number));
}

ValueId Parser::add_value(std::string_view name, ValueKind kind, TypeId type) {
  module_.values.push_back({.name = name, .kind = kind, .type = type});
  return module_.values.size() - 1;
}

ValueId Parser::lookup(IdMap& names, std::string_view name, ValueKind kind) {
  const uint64_t key = key_of(name);
  ValueId& id = names[key];
  if (id == kNone) {
    id = add_value(name, kind,
                   kind == ValueKind::kType ? module_.types.make_spelled(TypeKind::kNamed, name, key)
                   : is_global(kind)        ? kPointerType
                                            : kUnknownType);
  }
  return id;
}

void Parser::mention(const Token& name, ValueId value, bool defines) {
  if (!places_) return;
  const auto place = static_cast<uint32_t>(name.text.data() - module_.text.data());
  module_.mentions.push_back({place, static_cast<uint32_t>(name.text.size()), value, defines});
}

// Until it is defined, a local has the type of its first use, and that use's line as its index.
ValueId Parser::local(TypeId type) {
  const std::string_view name = bare_name(token());
  ValueId& slot = locals_[key_of(name)];
  if (slot == kNone) {
    slot = add_value(name, ValueKind::kUndefinedLocal, type);
    module_.values.back().index = token().line;
    ++undefined_locals_;
  }
  const ValueId id = slot;
  mention(token(), id);
  advance();
  return id;
}

ValueId Parser::global_name() {
  const ValueId id = lookup(globals_, bare_name(token()), ValueKind::kUndefinedGlobal);
  mention(token(), id);
  advance();
  return id;
}

TypeId Parser::named_type() {
  const ValueId id = lookup(type_names_, bare_name(token()), ValueKind::kType);
  mention(token(), id);
  advance();
  // Only a struct is a type apart; any other name is an alias.
  const TypeId named = module_.values[id].type;
  const TypeId body = module_.types[named].inner;
  if (body == kNone) return named;
  const TypeKind kind = module_.types[body].kind;
  return is_struct(kind) || kind == TypeKind::kOpaque ? named : body;
}

// Whether branches call the label `7:` by the name `%"7"`.
bool Parser::is_quoted_label(std::string_view digits) {
  if (locals_.find(key_of(digits)) != kNone) return false;
  const ValueId quoted = locals_.find(hash64(digits));
  if (quoted != kNone && module_.values[quoted].kind == ValueKind::kUndefinedLocal) named_numbers_ = true;
  return named_numbers_;
}

// Without a name, it takes the next number.
ValueId Parser::define_local(const Token* name, ValueKind kind, TypeId type, uint32_t line) {
  if (name == nullptr && fragment_) {
    const ValueId id = add_value("", kind, type);
    module_.values[id].line = line;
    return id;
  }
  const std::string_view text = name != nullptr ? bare_name(*name) : numeral(next_local_);
  const uint32_t number = number_in(text);
  const bool quoted =
      number != kNone && name != nullptr && kind == ValueKind::kBlock && is_quoted_label(text);
  if (number != kNone && !quoted) next_local_ = number + 1;
  ValueId& id = locals_[quoted ? hash64(text) : key_of(text)];
  if (id != kNone && module_.values[id].kind == ValueKind::kUndefinedLocal) {
    --undefined_locals_;
  } else {
    if (id != kNone) {
      const char* place = (name != nullptr ? *name : token()).text.data();
      report({static_cast<uint32_t>(place - module_.text.data()), line, "this name is already defined"});
    }
    id = add_value(text, kind, type);
  }
  Value& value = module_.values[id];
  value = {text, kind, name == nullptr, type, kNone, value.uses, line};
  if (name != nullptr) mention(*name, id, true);
  return id;
}

ValueId Parser::declare(const Token* name, ValueKind kind, uint32_t line) {
  uint32_t& next = kind == ValueKind::kType ? next_type_ : next_global_;
  const bool unnamed = name == nullptr || bare_name(*name) == "\"\"";
  const std::string_view text = unnamed ? numeral(next) : bare_name(*name);
  if (const uint32_t number = number_in(text); number != kNone) next = number + 1;
  const ValueId id = lookup(kind == ValueKind::kType ? type_names_ : globals_, text, kind);
  Value& value = module_.values[id];
  // Old dialects let a function be declared again, before or after its body.
  const bool defines = value.line == 0 || kind == ValueKind::kFunction;
  if (defines) value = {text, kind, unnamed, value.type, kNone, value.uses, line};
  if (name != nullptr) mention(*name, id, defines);
  module_.declarations.push_back({id, kind, line});
  return id;
}

// LLVM 2 may leave the sigil off a quoted name: `"alloca point" = bitcast ...`.
bool Parser::at_quoted_result() const {
  if (!at(Tok::kString) || !token().starts_line || lexer().peek() != '=') return false;
  Lexer ahead = lexer();
  Token after;
  ahead.next(after);
  ahead.next(after);
  return after.kind != Tok::kString;
}

// Passes over one token, noting any name. `%x` may be a type or, in metadata, a value.
void Parser::skip_token(bool in_metadata, bool defines) {
  if (!places_) return advance();
  if (at(Tok::kGlobal)) {
    global_name();
  } else if (at(Tok::kLocal)) {
    const uint64_t key = key_of(bare_name(token()));
    const bool last = std::string_view(",)}]\r\n").find(lexer().peek()) != std::string_view::npos;
    if (in_metadata && function_ != kNone &&
        (type_names_.find(key) == kNone || (last && locals_.find(key) != kNone))) {
      local(kUnknownType);
    } else {
      named_type();
    }
  } else if (at(Tok::kAttributes) || (at(Tok::kMetadata) && (defines || is_digit(token().text[1])))) {
    ValueId& id = other_names_[hash64(token().text)];
    if (id == kNone) {
      id = at(Tok::kAttributes) ? add_value(bare_name(token()), ValueKind::kAttributes, kUnknownType)
                                : add_value(bare_name(token()), ValueKind::kMetadata, kMetadataType);
    }
    if (defines) module_.values[id].line = token().line;
    if (!defines) ++module_.values[id].uses;
    mention(token(), id, defines);
    advance();
  } else {
    advance();
  }
}

// Passes over a bracket and all it holds.
void Parser::skip_group(bool in_metadata) {
  if (!is_opening(kind())) return fail("expected a bracket");
  size_t depth = 0;
  do {
    const bool next_statement =
        token().starts_line && (at(Tok::kDefine) || at(Tok::kDeclare) ||
                                (kind() >= Tok::kLocal && kind() <= Tok::kMetadata && lexer().peek() == '='));
    if (at(Tok::kEnd) || next_statement) return fail("a bracket before this is not closed");
    if (is_opening(kind())) ++depth;
    if (is_closing(kind())) --depth;
    skip_token(in_metadata);
  } while (depth > 0);
}

// Passes over the rest of a statement outside any function.
void Parser::skip_statement() {
  for (bool continued = false; !at(Tok::kEnd) && !at(Tok::kDefine) && !at(Tok::kDeclare);) {
    if (token().starts_line && !continued && !at(Tok::kComma) && !at(Tok::kString)) return;
    if (kind() >= Tok::kLocal && kind() <= Tok::kMetadata && lexer().peek() == '=') return;
    continued = at(Tok::kComma) || at(Tok::kEqual);
    if (is_opening(kind())) {
      skip_group();
    } else {
      skip_token(false);
    }
  }
}

// Passes over one of `noundef`, `align 4`, `byval(%T)`, `"key"="value"` and `#0`, if it is there.
bool Parser::skip_attribute() {
  switch (kind()) {
    case Tok::kWord:
    case Tok::kAddrSpace: {
      const bool numbered = at("align") || at("cc");
      advance();
      if (at(Tok::kOpenParen)) {
        skip_group();
      } else if (numbered) {
        accept(Tok::kInteger);
      }
      return true;
    }
    case Tok::kOpcode:
      // LLVM 2.0's names for zeroext and signext.
      if (token().starts_line || !(at("zext") || at("sext")) || lexer().peek() == '(') return false;
      advance();
      return true;
    case Tok::kString:
      if (at_quoted_result()) return false;
      advance();
      if (accept(Tok::kEqual)) expect(Tok::kString, "expected a string");
      return true;
    case Tok::kAttributes:
      skip_token(false);
      return true;
    default:
      return false;
  }
}

void Parser::skip_attributes() {
  while (skip_attribute()) continue;
}

// Passes over one of `!dbg`, `!12`, `!"text"`, `!{...}` and `!DIExpression(...)`.
void Parser::skip_metadata() {
  if (accept(Tok::kBang)) {
    if (!accept(Tok::kString) && !accept(Tok::kInteger)) skip_group(true);
  } else if (at(Tok::kMetadata)) {
    skip_token(true);
    if (at(Tok::kOpenParen)) skip_group(true);
  } else {
    fail("expected metadata");
  }
}

}  // namespace lode::ir
