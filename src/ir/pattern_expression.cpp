// Patterns that are nested expressions, and the conditions that follow either form:
//
//   value       = "_" | "%x" ["=" value] | "@glob" | integer | constant | instruction
//   instruction = opcode {flag} [predicate] [type] [callee] ["(" [value {"," value}] ")"]
//   condition   = ["not"] test
//   test        = ("uses" | "depth") "(%x)" comparison number | "type(%x)" ("==" | "!=") type | trait "(%x)"

#include <fmt/core.h>

#include <algorithm>

#include "ir/parser.h"
#include "ir/plan.h"

namespace lode::ir {
namespace {

constexpr int kMaxNesting = 200;

constexpr std::pair<std::string_view, Trait> kTraitNames[] = {
    {"const", kIsConstant}, {"induction", kIsInduction},     {"reduction", kIsReduction},
    {"lcssa", kIsLcssa},    {"irreducible", kIsIrreducible}, {"recursive", kIsRecursive}};

// How many operands an instruction always has; -1 if that varies.
int operand_count(Opcode opcode) {
  if (is_binary(opcode) || is_comparison(opcode)) return 2;
  if (is_cast(opcode)) return 1;
  switch (opcode) {
    case Opcode::kFNeg:
    case Opcode::kFreeze:
    case Opcode::kLoad:
      return 1;
    case Opcode::kStore:
    case Opcode::kExtractElement:
    case Opcode::kAtomicRMW:
      return 2;
    case Opcode::kSelect:
    case Opcode::kInsertElement:
    case Opcode::kShuffleVector:
    case Opcode::kCmpXchg:
      return 3;
    default:
      return -1;
  }
}

class ExpressionReader {
 public:
  ExpressionReader(std::string_view source, size_t start, size_t end, Plan& plan)
      : source_(source), start_(start), plan_(plan) {
    in_.begin(source.substr(start, end - start));
  }

  void shape() {
    const uint32_t start = in_.offset();
    plan_.root = value(0);
    if (plan_.root == kNone) plan_.root = plan_.add({});
    if (plan_.nodes[plan_.root].kind > Node::kInstruction) fail("expected an instruction", start);
    if (!in_.at(Tok::kEnd)) fail("expected 'where' or the end of the pattern");
  }

  void conditions() {
    in_.advance();
    do condition();
    while (in_.accept(Tok::kComma));
    if (!in_.at(Tok::kEnd)) fail("expected ',' or the end of the pattern");
  }

 private:
  [[noreturn]] void fail(std::string_view reason, uint32_t offset) const {
    throw SyntaxError(std::string(reason), source_, start_ + offset);
  }
  [[noreturn]] void fail(std::string_view reason) const { fail(reason, in_.offset()); }

  void expect(Tok kind, std::string_view reason) {
    if (!in_.accept(kind)) fail(reason);
  }

  // After a call into the parser.
  void check() const {
    if (in_.failed()) fail(in_.problem().reason, in_.problem().offset);
  }

  // kNone for `_`.
  uint32_t value(int nesting) {
    if (nesting > kMaxNesting) fail("the pattern is nested over 200 deep");
    if (plan_.nodes.size() > Plan::kMaxSteps) fail("the pattern has over 1,000 operands");
    if (in_.accept("_")) return kNone;
    if (!in_.at(Tok::kLocal)) {
      const uint32_t node = plan_.add({});
      test(node, nesting);
      return node;
    }
    const uint32_t node = variable();
    if (in_.at(Tok::kEqual)) {
      if (plan_.nodes[node].kind != Node::kAny) fail("this name already has a shape");
      in_.advance();
      if (!in_.accept("_")) test(node, nesting);
    }
    return node;
  }

  uint32_t variable() {
    const std::string_view name = in_.token().text;
    in_.advance();
    if (plan_.find(name) == kNone) plan_.name(plan_.add({}), std::string(name));
    return plan_.find(name);
  }

  void test(uint32_t node, int nesting) {
    if (in_.at(Tok::kOpcode) || in_.at(Tok::kFlag)) return instruction(node, nesting);
    if (at_global()) return global(plan_.nodes[node]);
    Node& leaf = plan_.nodes[node];
    if (in_.at(Tok::kWord) || in_.at(Tok::kPlaceholder))
      fail(fmt::format("'{}' is no instruction", in_.token().text));
    if (in_.at(Tok::kIntegerType) || in_.at(Tok::kType)) leaf.type = type();
    if (in_.at(Tok::kTrue) || in_.at(Tok::kFalse)) {
      leaf.kind = Node::kInteger;
      leaf.text = in_.at(Tok::kTrue) ? "1" : "0";
      leaf.boolean = true;
      in_.advance();
    } else if (in_.at(Tok::kInteger)) {
      leaf.kind = Node::kInteger;
      leaf.text = in_.token().text;
      in_.advance();
    } else if (in_.at(Tok::kFloat) || in_.at(Tok::kZero) || in_.at(Tok::kUndef) || in_.at(Tok::kPoison)) {
      leaf.kind = Node::kConstant;
      if (in_.at("null")) leaf.type.kind = TypeTest::kPointer;
      leaf.floating = in_.at(Tok::kFloat);
      leaf.literal = in_.constant(kUnknownType).literal.lane;
    } else {
      fail(leaf.type.kind == TypeTest::kAny ? "expected an instruction, a name, a constant or '_'"
                                            : "expected a constant");
    }
  }

  bool at_global() const {
    return in_.at(Tok::kGlobal) || (in_.at(Tok::kInvalid) && in_.token().text == "@");
  }

  // The lexer knows no `*` in a name, so this reads the text itself.
  void global(Node& node) {
    node.kind = Node::kGlobal;
    if (in_.token().text.starts_with("@\"")) {
      node.text = unquoted(in_.token().text.substr(1));
      return in_.advance();
    }
    const std::string_view rest = in_.module().text.substr(in_.offset() + 1);
    node.text = rest.substr(0, rest.find_first_of(" \t\r\n(),"));
    if (node.text.empty()) fail("expected a name after '@'");
    in_.seek(in_.offset() + 1 + node.text.size());
  }

  void instruction(uint32_t index, int nesting) {
    plan_.nodes[index].kind = Node::kInstruction;
    Node node;
    const auto flags = [&] {
      for (; in_.at(Tok::kFlag); in_.advance()) node.flags |= in_.token().code;
    };
    flags();
    const Token word = in_.token();
    expect(Tok::kOpcode, "expected an instruction");
    node.kind = Node::kInstruction;
    node.opcode = static_cast<Opcode>(word.code);
    flags();
    node.predicate = find_predicate(node.opcode, in_.token().text);
    if (node.predicate != 0) in_.advance();
    flags();

    const bool call = is_call(node.opcode);
    if (at_class() || (in_.at_type() && !(call && in_.at(Tok::kLocal)))) node.type = type();
    if (call && (at_global() || in_.at(Tok::kLocal) || in_.at("_"))) node.callee = value(nesting + 1);
    if (in_.at(Tok::kWord)) {
      fail(fmt::format("'{}' is no {} or type", in_.token().text,
                       is_comparison(node.opcode) ? "predicate" : "flag"));
    }
    const uint32_t open = in_.offset();
    if (in_.accept(Tok::kOpenParen)) {
      node.any_operands = false;
      for (bool more = !in_.at(Tok::kCloseParen); more; more = in_.accept(Tok::kComma)) {
        node.operands.push_back(value(nesting + 1));
      }
      expect(Tok::kCloseParen, "expected ',' or ')'");
      const int count = operand_count(node.opcode);
      if (count >= 0 && node.operands.size() != static_cast<size_t>(count)) {
        fail(fmt::format("'{}' has {} operand{}", word.text, count, count == 1 ? "" : "s"), open);
      }
    }
    plan_.nodes[index] = std::move(node);
  }

  bool at_class() const { return in_.at("int") || in_.at("vector"); }

  TypeTest type() {
    if (in_.accept("int")) return {TypeTest::kInteger};
    if (in_.accept("vector")) return {TypeTest::kVector};
    const uint32_t start = in_.offset();
    const TypeId id = in_.type(false);
    check();
    if (in_.text_since(start) == "ptr") return {TypeTest::kPointer};
    return {TypeTest::kExact, in_.module().types[id].hash};
  }

  void condition() {
    Condition condition;
    condition.negated = in_.accept("not");
    const auto* trait =
        std::ranges::find_if(kTraitNames, [&](const auto& entry) { return in_.at(entry.first); });
    if (trait != std::end(kTraitNames)) {
      condition.trait = trait->second;
    } else if (in_.at("uses") || in_.at("depth") || in_.at("type")) {
      condition.subject = in_.at("uses")    ? Condition::kUseCount
                          : in_.at("depth") ? Condition::kDepth
                                            : Condition::kType;
    } else {
      fail("expected uses, depth, type, const, induction, reduction, lcssa, irreducible or recursive");
    }
    in_.advance();
    expect(Tok::kOpenParen, "expected '('");
    const uint32_t node = plan_.find(in_.token().text);
    if (node == kNone)
      fail(in_.at(Tok::kLocal) ? "the pattern does not bind this name" : "expected a name, such as %x");
    in_.advance();
    expect(Tok::kCloseParen, "expected ')'");
    if (condition.subject != Condition::kTrait) compare(condition);
    plan_.nodes[node].conditions.push_back(condition);
  }

  void compare(Condition& condition) {
    const std::string_view rest = in_.module().text.substr(in_.offset());
    const std::string_view sign = rest.substr(0, rest.size() > 1 && rest[1] == '=' ? 2 : 1);
    const bool equality = sign == "==" || sign == "!=";
    if (!equality && condition.subject == Condition::kType) fail("expected '==' or '!='");
    if (!equality && !sign.starts_with('<') && !sign.starts_with('>'))
      fail("expected ==, !=, <, <=, > or >=");
    in_.seek(in_.offset() + sign.size());
    if (sign == "!=" || sign == "<" || sign == ">") condition.negated = !condition.negated;

    if (condition.subject == Condition::kType) {
      condition.type = in_.accept("float") ? TypeTest{TypeTest::kFloating} : type();
      return;
    }
    constexpr size_t kLongestNumber = 18;
    const std::string_view digits = in_.token().text;
    if (!in_.at(Tok::kInteger) || !is_digit(digits[0]) || digits.size() > kLongestNumber)
      fail("expected a number");
    const uint64_t number = integer_value(digits, 64).value;
    in_.advance();
    condition.low = sign == "<=" || sign == ">" ? 0 : number;
    condition.high = sign == ">=" || sign == "<" ? UINT64_MAX : number;
  }

  std::string_view source_;
  size_t start_;
  Plan& plan_;
  Parser in_;
};

}  // namespace

void read_expression(std::string_view source, size_t end, Plan& plan) {
  ExpressionReader(source, 0, end, plan).shape();
}

void read_conditions(std::string_view source, size_t start, Plan& plan) {
  ExpressionReader(source, start, source.size(), plan).conditions();
}

}  // namespace lode::ir
