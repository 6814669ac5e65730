// Lays a plan over each instruction in turn, backtracking over the orders of commutative operands and of a
// phi's incoming values.

#include <algorithm>

#include "ir/lexer.h"
#include "ir/literal.h"
#include "ir/pattern.h"
#include "ir/plan.h"

namespace lode::ir {
namespace {

constexpr size_t kMaxTries = 20'000'000;  // for one root: some tenths of a second

// `*` stands for any run of bytes.
bool matches_wildcard(std::string_view glob, std::string_view name) {
  size_t star = glob.find('*');
  if (star == std::string_view::npos) return glob == name;
  if (!name.starts_with(glob.substr(0, star))) return false;
  name.remove_prefix(star);
  for (glob.remove_prefix(star + 1); (star = glob.find('*')) != std::string_view::npos;
       glob.remove_prefix(star + 1)) {
    const size_t found = name.find(glob.substr(0, star));
    if (found == std::string_view::npos) return false;
    name.remove_prefix(found + star);
  }
  return name.ends_with(glob);
}

}  // namespace

class Matcher::Search {
 public:
  explicit Search(std::shared_ptr<const Plan> plan)
      : plan_(std::move(plan)),
        states_(plan_->nodes.size()),
        taken_(plan_->steps.size()),
        bindings_(plan_->variables.size()) {}

  // Calls `found(instruction)` for each hit.
  template <typename Found>
  void run(std::string_view bytes, const Found& found) {
    if (bytes.empty()) return;
    facts_.open(bytes);
    const std::string_view opcodes = facts_.opcodes();
    const Node& root = plan_->nodes[plan_->root];
    for (size_t at = 0; at < opcodes.size(); ++at) {
      if (root.kind == Node::kInstruction) at = opcodes.find(static_cast<char>(root.opcode), at);
      if (at == std::string_view::npos) break;
      tries_ = 0;
      if (bind(plan_->root, at, 0)) found(at);
    }
  }

  // Of the instruction just found.
  Hit hit(uint32_t instruction) {
    for (size_t i = 0; i < bindings_.size(); ++i)
      bindings_[i] = facts_.name(states_[plan_->variable_nodes[i]].value);
    return {facts_.line(instruction), facts_.function(instruction), bindings_};
  }

 private:
  struct State {
    uint32_t value = 0;
    uint32_t first_operand = 0, operand_count = 0;  // a callee aside
    bool swapped = false;
    uint32_t width = kNone;  // at which an integer was last worked out
    IntegerValue integer;
  };

  // Whether `value` can be `index`'s, with every step from `next` on then succeeding.
  bool bind(uint32_t index, uint32_t value, size_t next) {
    const Node& node = plan_->nodes[index];
    State& state = states_[index];
    if (!has_kind(node, state, value)) return false;
    if (node.type.kind != TypeTest::kAny && !has_written_type(node, state, value)) return false;
    for (const Condition& condition : node.conditions) {
      if (holds(condition, value) == condition.negated) return false;
    }
    state.value = value;
    if (node.kind != Node::kInstruction) return solve(next);

    bool straight = true, crossed = is_commutative(node.opcode) || is_comparison(node.opcode);
    if (node.predicate != 0) {
      const Predicate predicate = facts_.shape(kShapePredicate, value);
      straight = predicate == node.predicate;
      crossed = crossed && predicate == swapped(node.predicate);
    } else if (is_call(node.opcode)) {
      crossed = state.operand_count >= 2 && has_trait(value, kIsCommutativeCall);
    }
    state.swapped = false;
    if (straight && solve(next)) return true;
    // Another order can help only if it puts other values to the test.
    if (!crossed || (straight && (!node.order_matters || operand(state, 0) == operand(state, 1))))
      return false;
    state.swapped = true;
    return solve(next);
  }

  bool solve(size_t next) {
    if (next == plan_->steps.size()) return true;
    spend(1);
    const Step& step = plan_->steps[next];
    const State& user = states_[step.user];
    const auto attempt = [&](uint32_t value) {
      return step.first ? bind(step.node, value, next + 1)
                        : states_[step.node].value == value && solve(next + 1);
    };
    if (step.position == Step::kCallee) return attempt(operand(user, user.operand_count));
    if (plan_->nodes[step.user].opcode != Opcode::kPhi) {
      return attempt(operand(user, user.swapped && step.position < 2 ? 1 - step.position : step.position));
    }
    for (uint32_t position = 0; position < user.operand_count; ++position) {
      spend(1 + next / 8);
      if (is_taken(next, position)) continue;
      taken_[next] = position;
      if (attempt(operand(user, position))) return true;
    }
    return false;
  }

  // Whether an earlier step took that operand of the same phi.
  bool is_taken(size_t step, uint32_t position) const {
    for (size_t i = 0; i < step; ++i) {
      if (taken_[i] == position && plan_->steps[i].user == plan_->steps[step].user) return true;
    }
    return false;
  }

  void spend(size_t tries) {
    tries_ += tries;
    if (tries_ > kMaxTries)
      throw Error("the pattern can be laid over one instruction in too many ways to try");
  }

  uint32_t operand(const State& user, uint32_t position) const {
    return facts_.get(kOperand, user.first_operand + position);
  }
  bool has_trait(uint32_t value, Trait trait) const {
    return (facts_.shape(kShapeTraits, value) & trait) != 0;
  }

  bool has_kind(const Node& node, State& state, uint32_t value) {
    if (node.kind == Node::kAny) return true;
    if (facts_.is_instruction(value)) return node.kind == Node::kInstruction && is_like(node, state, value);
    switch (node.kind) {
      case Node::kInteger: {
        if (!has_trait(value, kIsInteger)) return false;
        const uint32_t width = facts_.get(kTypeWidth, facts_.shape(kShapeType, value));
        if (width != state.width) state.integer = integer_value(node.text, width);
        state.width = width;
        return state.integer.fits && state.integer.value == facts_.literal(value) &&
               (!node.boolean || width == 1);
      }
      case Node::kConstant:
        return has_trait(value, kIsConstant) && !has_trait(value, kIsGlobal) &&
               facts_.literal(value) == node.literal &&
               !(node.floating && (has_trait(value, kIsInteger) || has_type({TypeTest::kPointer}, value)));
      case Node::kGlobal:
        return has_trait(value, kIsGlobal) && matches_wildcard(node.text, global_name(value));
      case Node::kIntrinsic:
        return has_trait(value, kIsGlobal) && intrinsic_stem(global_name(value)) == node.text;
      default:
        return false;
    }
  }

  std::string_view global_name(uint32_t value) {
    const std::string_view name = facts_.name(value);
    return name.empty() ? name : unquoted(name.substr(1));
  }

  bool is_like(const Node& node, State& state, uint32_t instruction) const {
    if (facts_.opcode(instruction) != node.opcode) return false;
    if (node.flags != 0 && (facts_.shape(kShapeFlags, instruction) & node.flags) != node.flags) return false;
    state.first_operand = facts_.get(kOperandStart, instruction);
    state.operand_count = facts_.get(kOperandStart, instruction + 1) - state.first_operand;
    if (is_call(node.opcode)) {
      if (state.operand_count == 0) return node.any_operands && node.callee == kNone;
      --state.operand_count;
    }
    if (node.any_operands || node.operands.size() == state.operand_count) return true;
    // The indexes into an aggregate are no values, and may be left out.
    const size_t values = node.opcode == Opcode::kExtractValue  ? 1
                          : node.opcode == Opcode::kInsertValue ? 2
                                                                : 0;
    return values != 0 && node.operands.size() == values && state.operand_count > values;
  }

  // In IR, the type after `icmp` or `store` is its first operand's, so either that or the result's will do.
  bool has_written_type(const Node& node, const State& state, uint32_t value) const {
    if (has_type(node.type, value)) return true;
    const bool of_operand =
        is_comparison(node.opcode) || node.opcode == Opcode::kStore || node.opcode == Opcode::kRet;
    return of_operand && state.operand_count > 0 && has_type(node.type, operand(state, 0));
  }

  bool has_type(const TypeTest& test, uint32_t value) const {
    const uint32_t type = facts_.shape(kShapeType, value);
    const auto kind = static_cast<TypeKind>(facts_.get(kTypeKind, type));
    switch (test.kind) {
      case TypeTest::kExact:
        return facts_.type_hash(type) == test.hash;
      case TypeTest::kInteger:
        return kind == TypeKind::kInteger;
      case TypeTest::kFloating:
        return is_floating(kind);
      case TypeTest::kPointer:
        return kind == TypeKind::kPointer;
      case TypeTest::kVector:
        return is_vector(kind);
      default:
        return true;
    }
  }

  bool holds(const Condition& condition, uint32_t value) const {
    if (condition.subject == Condition::kTrait) return has_trait(value, condition.trait);
    if (condition.subject == Condition::kType) return has_type(condition.type, value);
    const uint32_t number = condition.subject == Condition::kUseCount ? facts_.get(kUses, value)
                                                                      : facts_.shape(kShapeDepth, value);
    return number >= condition.low && number <= condition.high;
  }

  std::shared_ptr<const Plan> plan_;
  Facts facts_;
  std::vector<State> states_;    // by node
  std::vector<uint32_t> taken_;  // by step: which of a phi's operands
  std::vector<std::string_view> bindings_;
  size_t tries_ = 0;
};

Matcher::Matcher(const Pattern& pattern) : search_(std::make_unique<Search>(pattern.plan_)) {}
Matcher::Matcher(Matcher&&) noexcept = default;
Matcher::~Matcher() = default;

size_t Matcher::count(std::string_view facts) {
  size_t hits = 0;
  search_->run(facts, [&](uint32_t /*instruction*/) { ++hits; });
  return hits;
}

void Matcher::match(std::string_view facts, const std::function<void(const Hit&)>& found) {
  search_->run(facts, [&](uint32_t instruction) { found(search_->hit(instruction)); });
}

}  // namespace lode::ir
