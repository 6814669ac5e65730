#include "ir/parser.h"

#include <algorithm>

#include "base/error.h"

namespace lode::ir {

void Parser::begin(std::string_view text, Detail detail) {
  if (text.size() > kMaxSize) throw Error("the file is over 1 GiB, too large to read as IR");
  module_.clear();
  module_.text = text;
  places_ = detail == Detail::kPlaces;
  fragment_ = recovering_ = leading_types_ = bare_pointers_ = named_numbers_ = false;
  for (IdMap* map : {&locals_, &globals_, &type_names_, &other_names_, &constants_, &counted_, &block_names_})
    map->clear();
  next_local_ = next_global_ = next_type_ = undefined_locals_ = 0;
  function_ = kNone;
  indexed_.clear();
  addressed_blocks_.clear();
  start(text);
}

const Module& Parser::parse(std::string_view text, Detail detail) {
  begin(text, detail);
  while (!at(Tok::kEnd)) {
    const uint32_t start = offset();
    statement();
    resume_after(start);
  }
  finish();
  return module_;
}

const Module& Parser::parse_fragment(std::string_view text) {
  begin(text);
  fragment_ = true;
  Function function{.value = add_value("", ValueKind::kFunction, kPointerType), .line = 1};
  body(function);
  if (!at(Tok::kEnd)) report({offset(), token().line, "expected an instruction"});
  module_.functions.push_back(function);
  finish();
  return module_;
}

void Parser::finish() {
  for (const uint32_t index : indexed_) resolve_indexed_type(module_.instructions[index]);
  for (const auto& [label, function] : addressed_blocks_) {
    const ValueId block = block_names_.find(mix(function, key_of(label.text.substr(1))));
    if (block != kNone) mention(label, block);
  }
  std::ranges::sort(module_.mentions, {}, &Mention::offset);
  std::ranges::sort(module_.problems, {},
                    [](const Problem& found) { return std::pair(found.offset, found.reason); });
}

void Parser::report(const Problem& problem) { module_.problems.push_back(problem); }

// If the statement that began at `start` failed, reports that and moves to the next line. The lines that
// follow may be the rest of it, so their errors go unreported.
void Parser::resume_after(uint32_t start) {
  if (!failed()) {
    recovering_ = false;
    return;
  }
  if (!recovering_) report(problem());
  recovering_ = true;
  recover();
  while (!at(Tok::kEnd) && (offset() == start || !token().starts_line)) skip_token(true);
}

void Parser::statement() {
  const Token first = token();
  switch (first.kind) {
    case Tok::kDefine:
    case Tok::kDeclare:
      return function();
    case Tok::kLocal:
    case Tok::kGlobal:
      advance();
      expect(Tok::kEqual, "expected '='");
      return first.kind == Tok::kLocal ? type_definition(&first) : global(&first);
    case Tok::kMetadata:
      return metadata_definition();
    case Tok::kTarget:
    case Tok::kComdat:
    case Tok::kSummary:
    case Tok::kUseListOrder:
      advance();
      return skip_statement();
    default:
      break;
  }
  if (accept("attributes")) {
    if (at(Tok::kAttributes)) skip_token(false, true);
    skip_statement();
  } else if (accept("source_filename") || accept("module") || accept("deplibs")) {
    skip_statement();
  } else if (at("type")) {
    type_definition(nullptr);
  } else {
    global(nullptr);
  }
}

void Parser::end_declaration() {
  if (failed()) return;
  module_.declarations.back().last_line = passed_line();
  module_.declarations.back().end = passed_offset();
}

void Parser::type_definition(const Token* name) {
  const uint32_t line = name != nullptr ? name->line : token().line;
  expect("type", "expected 'type'");
  if (failed()) return;
  const ValueId id = declare(name, ValueKind::kType, line);
  const TypeId body = type();
  module_.types.define(module_.values[id].type, body);
  end_declaration();
}

void Parser::global(const Token* name) {
  const uint32_t line = name != nullptr ? name->line : token().line;
  bool external = false;
  uint64_t space = 0;
  const auto at_alias = [&] { return at("alias") || at("ifunc"); };
  while (!at("global") && !at("constant") && !at_alias()) {
    external = external || at("external") || at("extern_weak");
    if (at(Tok::kAddrSpace)) {
      space = address_space();
    } else if (!accept("weak") && !skip_attribute()) {
      return fail(name != nullptr ? "expected 'global', 'constant' or 'alias'" : "expected a definition");
    }
    if (name == nullptr && token().starts_line) return fail("expected a definition");
  }
  const bool alias = at_alias();
  const ValueId id = declare(name, alias ? ValueKind::kAlias : ValueKind::kVariable, line);
  advance();

  ValueId initial = kNone;
  if (alias) {
    while (accept("weak") || skip_attribute()) continue;
    TypeId target = at_type() ? type() : kPointerType;
    module_.values[id].type = target;
    if (accept(Tok::kComma)) {
      module_.values[id].type = module_.types.make(TypeKind::kPointer, target, space);
      target = at_type() ? type() : kPointerType;
    }
    initial = value(target);
    const Value& aliased = module_.values[initial];
    if (module_.values[id].kind == ValueKind::kAlias) {
      module_.values[id].index =
          aliased.kind == ValueKind::kConstant ? module_.constants[aliased.index].global : initial;
    }
  } else {
    const TypeId content = type();
    module_.values[id].type = module_.types.make(TypeKind::kPointer, content, space);
    // Before LLVM 3.5, `dllimport` alone also meant that no initializer follows.
    const bool absent = at(Tok::kComma) || at(Tok::kEnd) || (token().starts_line && lexer().peek() == '=') ||
                        at(Tok::kDefine) || at(Tok::kDeclare);
    if (!external && !absent) initial = value(content);
  }
  if (initial != kNone && is_global(module_.values[initial].kind)) ++module_.values[initial].uses;
  skip_statement();
  end_declaration();
}

void Parser::metadata_definition() {
  const uint32_t line = token().line;
  if (!places_ && token().starts_line) {
    // A line that closes a node, before one that cannot continue it, holds nothing that facts need.
    const std::string_view rest = lexer().rest_of_line();
    const std::string_view after = lexer().rest().substr(rest.size());
    if ((rest.ends_with(')') || rest.ends_with('}')) &&
        (after.starts_with("\n!") || after.starts_with("\r\n!")) &&
        rest.find(';') == std::string_view::npos) {
      return seek(offset() + token().text.size() + rest.size());
    }
  }
  skip_token(true, true);
  if (!at(Tok::kEqual)) return fail("expected '='");
  skip_statement();
  if (places_ && !failed()) module_.debug_lines.push_back({line, passed_line() + 1});
}

void Parser::function() {
  const bool has_body = at(Tok::kDefine);
  Function function{.line = token().line};
  const size_t problems = module_.problems.size();
  const uint32_t start = offset();
  advance();
  for (;;) {
    if (at(Tok::kMetadata)) {
      skip_metadata();
    } else if (!accept("weak") && !skip_attribute()) {
      break;
    }
  }
  const TypeId result = type();
  if (!at(Tok::kGlobal)) {
    // The body is worth reading even so, if the name follows on this line.
    fail("expected the function's name");
    const Problem first = problem();
    recover();
    while (!at(Tok::kGlobal) && !token().starts_line) advance();
    if (!at(Tok::kGlobal) || token().starts_line) return fail("expected the function's name");
    report(first);
  }
  const Token name = token();
  function.value = declare(&name, has_body ? ValueKind::kFunction : ValueKind::kPrototype, name.line);
  advance();

  locals_.clear();
  const size_t first_value = module_.values.size();
  next_local_ = undefined_locals_ = 0;
  const TypeId signature = parameters(result, has_body);
  module_.values[function.value].type = module_.types.make(TypeKind::kPointer, signature, 0);
  function_attributes(has_body);
  if (!failed()) module_.declarations.back().end = passed_offset();
  if (!has_body) return;

  if (!accept(Tok::kOpenBrace)) expect(Tok::kBegin, "expected '{'");
  if (!failed()) module_.declarations.back().end = passed_offset();
  resume_after(start);
  body(function);
  // After any other error, a name's definition may just have been missed.
  if (undefined_locals_ > 0 && module_.problems.size() == problems) report_undefined(first_value);
  function.last_line = at(Tok::kCloseBrace) || at(Tok::kEndWord) ? token().line : passed_line();
  if (!accept(Tok::kCloseBrace) && !accept(Tok::kEndWord)) report({offset(), token().line, "expected '}'"});
  function.has_problem = module_.problems.size() > problems;
  module_.declarations.back().last_line = function.last_line;
  module_.values[function.value].index = module_.functions.size();
  module_.functions.push_back(function);
}

TypeId Parser::parameters(TypeId result, bool named) {
  parameters_.clear();
  bool variadic = false;
  expect(Tok::kOpenParen, "expected '('");
  for (bool more = !at(Tok::kCloseParen); more; more = accept(Tok::kComma)) {
    variadic = accept(Tok::kEllipsis);
    if (variadic) break;
    parameters_.push_back(type());
    skip_attributes();
    if (named && !failed()) {
      define_local(at(Tok::kLocal) ? &token() : nullptr, ValueKind::kArgument, parameters_.back(),
                   token().line);
    }
    accept(Tok::kLocal);
  }
  expect(Tok::kCloseParen, "expected ',' or ')'");
  return module_.types.make(TypeKind::kFunction, result, variadic ? 1 : 0, parameters_);
}

void Parser::function_attributes(bool has_body) {
  // Nothing closes a declaration, so it goes on only over indented lines.
  const auto goes_on = [&] {
    return !token().starts_line || at(Tok::kAttributes) || at(Tok::kString) ||
           (at(Tok::kWord) && module_.text[offset() - 1] != '\n' && !at("attributes") && !at("module") &&
            !at("source_filename"));
  };
  while (has_body || goes_on()) {
    if (accept("personality") || accept("prefix") || accept("prologue")) {
      const ValueId data = value(type());
      ++module_.values[data].uses;
    } else if (at(Tok::kMetadata) || at(Tok::kBang)) {
      skip_metadata();
    } else if (!skip_attribute()) {
      return;
    }
  }
}

void Parser::body(Function& function) {
  function_ = function.value;
  in_block_ = branches_back_ = false;
  function.blocks.begin = module_.blocks.size();
  function.instructions.begin = module_.instructions.size();

  while (!at(Tok::kCloseBrace) && !at(Tok::kEnd) && !at(Tok::kEndWord) && !at(Tok::kDefine) &&
         !at(Tok::kDeclare)) {
    const uint32_t start = offset();
    body_statement();
    resume_after(start);
  }
  close_block();
  function.blocks.end = module_.blocks.size();
  function.instructions.end = module_.instructions.size();
  function.branches_back = branches_back_;
  function_ = kNone;
  locals_.clear();
}

void Parser::report_undefined(size_t first_value) {
  for (const Value& value : std::span(module_.values).subspan(first_value)) {
    if (value.kind != ValueKind::kUndefinedLocal || value.uses == 0) continue;
    const auto place = static_cast<uint32_t>(value.name.data() - 1 - module_.text.data());
    report({place, value.index, "this name is not defined in its function", true});
  }
}

void Parser::body_statement() {
  if (at(Tok::kLabel)) {
    close_block();
    open_block(&token());
    advance();
  } else if (at(Tok::kRecord)) {
    const uint32_t line = token().line;
    if (!in_block_) open_block(nullptr);
    advance();
    expect(Tok::kOpenParen, "expected '('");
    do metadata_operand();
    while (accept(Tok::kComma));
    expect(Tok::kCloseParen, "expected ',' or ')'");
    if (places_ && !failed()) module_.debug_lines.push_back({line, passed_line() + 1});
  } else if (accept(Tok::kUseListOrder)) {
    value(type());
    expect(Tok::kComma, "expected ','");
    skip_group();
  } else {
    instruction();
  }
}

void Parser::open_block(const Token* label) {
  const ValueId id = define_local(label, ValueKind::kBlock, kLabelType, token().line);
  module_.values[id].index = module_.blocks.size();
  if (places_) block_names_[mix(function_, key_of(module_.values[id].name))] = id;
  const auto next = static_cast<uint32_t>(module_.instructions.size());
  module_.blocks.push_back({id, {next, next}, offset(), token().line});
  in_block_ = true;
}

void Parser::close_block() {
  if (in_block_ && !fragment_ && !recovering_)
    report({offset(), token().line, "the block before this has no terminator"});
  in_block_ = false;
}

}  // namespace lode::ir
