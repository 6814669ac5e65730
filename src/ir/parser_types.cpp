#include "base/hash.h"
#include "ir/parser.h"

namespace lode::ir {

bool Parser::at_type() const {
  switch (kind()) {
    case Tok::kIntegerType:
    case Tok::kType:
    case Tok::kOpenAngle:
    case Tok::kOpenSquare:
    case Tok::kOpenBrace:
    case Tok::kBackslash:
    case Tok::kTarget:
    case Tok::kPlaceholder:
      return true;
    case Tok::kLocal:
      return !token().starts_line || lexer().peek() != '=';
    default:
      return false;
  }
}

TypeId Parser::type(bool functions) {
  TypeId type = kUnknownType;
  for (;;) {
    if (open_type(type)) continue;
    // `type` is whole, unless a suffix follows.
    for (;;) {
      if (at(Tok::kStar) || at(Tok::kAddrSpace)) {
        const uint64_t space = address_space();
        expect(Tok::kStar, "expected '*'");
        type = module_.types.make(TypeKind::kPointer, type, space);
        module_.typed_pointers = true;
      } else if (at(Tok::kOpenParen) && (functions || !open_types_.empty())) {
        advance();
        open_types_.push_back({TypeKind::kFunction, type, 0, members_.size()});
        type = kNone;
        if (!close_type(type)) break;
      } else if (open_types_.empty()) {
        return type;
      } else if (!close_type(type)) {
        break;
      }
    }
  }
}

// Reads the start of a type. True if a type within it comes next; else `type` is set.
bool Parser::open_type(TypeId& type) {
  TypeKind kind = TypeKind::kStruct;
  if (accept(Tok::kOpenAngle)) {
    kind = accept(Tok::kOpenBrace) ? TypeKind::kPackedStruct
           : accept("vscale")      ? TypeKind::kScalableVector
                                   : TypeKind::kVector;
  } else if (accept(Tok::kOpenSquare)) {
    kind = TypeKind::kArray;
  } else if (!accept(Tok::kOpenBrace)) {
    type = simple_type();
    return false;
  }
  if (is_struct(kind)) {
    open_types_.push_back({kind, kNone, 0, members_.size()});
    type = kNone;
    return !close_type(type);
  }
  if (kind == TypeKind::kScalableVector) expect("x", "expected 'x'");
  const uint64_t size = count();
  expect("x", "expected 'x'");
  open_types_.push_back({kind, kNone, size, members_.size()});
  return true;
}

// Adds `type`, unless it is kNone, to the innermost open type. If that ends here, it becomes `type`.
bool Parser::close_type(TypeId& type) {
  OpenType& open = open_types_.back();
  if (open.kind == TypeKind::kFunction || is_struct(open.kind)) {
    const bool function = open.kind == TypeKind::kFunction;
    const Tok closer = function ? Tok::kCloseParen : Tok::kCloseBrace;
    if (type != kNone) members_.push_back(type);
    if (type != kNone && function) skip_attributes();
    if (type == kNone ? !at(closer) : accept(Tok::kComma)) {
      if (!function || !accept(Tok::kEllipsis)) return false;
      open.size = 1;
    }
    expect(closer, function ? "expected ',' or ')'" : "expected ',' or '}'");
    // LLVM 2 writes `i32 (...) nounwind *`.
    while (function && at(Tok::kWord) && lexer().peek() == '*') advance();
    if (open.kind == TypeKind::kPackedStruct) expect(Tok::kCloseAngle, "expected '>'");
    type =
        module_.types.make(open.kind, open.result, open.size, std::span(members_).subspan(open.first_member));
    members_.resize(open.first_member);
  } else {
    const bool array = open.kind == TypeKind::kArray;
    expect(array ? Tok::kCloseSquare : Tok::kCloseAngle, array ? "expected ']'" : "expected '>'");
    type = module_.types.make(open.kind, type, open.size);
  }
  open_types_.pop_back();
  return true;
}

TypeId Parser::simple_type() {
  const uint32_t code = token().code;
  if (accept(Tok::kIntegerType)) return module_.types.integer(code);
  if (accept(Tok::kType)) {
    if (code != kPointerType || !at(Tok::kAddrSpace)) return code;
    return module_.types.make(TypeKind::kPointer, kNone, address_space());
  }
  if ((at(Tok::kLocal) && at_type()) || (at(Tok::kString) && !token().starts_line)) return named_type();
  const uint32_t start = offset();
  if (accept(Tok::kPlaceholder))
    return module_.types.make_spelled(TypeKind::kTarget, text_since(start),
                                      mix(1, hash64(text_since(start))));
  if (accept(Tok::kTarget)) {
    skip_group();
    const std::string_view text = text_since(start);
    uint64_t hash = 0;
    for (const char c : text) hash = c > ' ' ? mix(hash, c) : hash;
    return module_.types.make_spelled(TypeKind::kTarget, text, hash);
  }
  // LLVM 2 writes `\2` for the type two levels out.
  if (accept(Tok::kBackslash)) {
    count();
    return module_.types.make_spelled(TypeKind::kTarget, text_since(start), hash64(text_since(start)));
  }
  fail("expected a type");
  return kUnknownType;
}

uint64_t Parser::count() {
  const uint64_t number = at(Tok::kInteger) ? integer_value(token().text, 64).value : 0;
  expect(Tok::kInteger, "expected a number");
  return number;
}

// Reads `addrspace(N)`, if it is there. One named by a letter depends on the data layout, and counts as 0.
uint64_t Parser::address_space() {
  if (!accept(Tok::kAddrSpace)) return 0;
  expect(Tok::kOpenParen, "expected '('");
  const uint64_t space = accept(Tok::kString) ? 0 : count();
  expect(Tok::kCloseParen, "expected ')'");
  return space;
}

}  // namespace lode::ir
