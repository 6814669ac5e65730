#include "ir/pattern.h"

#include <algorithm>

#include "ir/lexer.h"
#include "ir/plan.h"

namespace lode::ir {
namespace {

constexpr size_t kMaxPatternSize = 1 << 20;

// The offset of the word `where`, or the size.
size_t find_conditions(std::string_view source) {
  Lexer lexer(source);
  Token token;
  do lexer.next(token);
  while (token.kind != Tok::kEnd && (token.kind != Tok::kWord || token.text != "where"));
  return token.text.data() - source.data();
}

// A pattern that reads as IR is taken as IR. If it reads as neither, the form that got further is blamed.
Plan read_shape(std::string_view source, size_t end, bool exact_types) {
  Plan plan;
  try {
    read_pasted(source, end, exact_types, plan);
  } catch (const SyntaxError& as_pasted) {
    try {
      plan = Plan();
      read_expression(source, end, plan);
    } catch (const SyntaxError& as_expression) {
      if (as_pasted.offset() <= as_expression.offset()) throw;
      throw SyntaxError(as_pasted.reason(), source, as_pasted.offset());
    }
  }
  return plan;
}

void add_global_feature(const Node& node, Plan& plan) {
  const std::string_view known = std::string_view(node.text).substr(0, node.text.find('*'));
  const bool whole = node.kind == Node::kGlobal && known.size() == node.text.size();
  for (const size_t length : feature::kPrefixLengths) {
    if (whole || known.size() >= length) plan.features.push_back(feature::of_prefix(known.substr(0, length)));
  }
}

void list_features(Plan& plan) {
  for (const Node& node : plan.nodes) {
    if (node.kind == Node::kInstruction) plan.features.push_back(feature::of(node.opcode));
    if (node.kind == Node::kGlobal || node.kind == Node::kIntrinsic) add_global_feature(node, plan);
    for (const Condition& condition : node.conditions) {
      if (condition.subject == Condition::kTrait && !condition.negated)
        plan.features.push_back(feature::of(condition.trait));
    }
  }
  for (const Step& step : plan.steps) {
    const Node& node = plan.nodes[step.node];
    if (node.kind == Node::kInstruction)
      plan.features.push_back(feature::of(plan.nodes[step.user].opcode, node.opcode));
  }
  std::ranges::sort(plan.features);
  plan.features.erase(std::ranges::unique(plan.features).begin(), plan.features.end());
}

// Breadth first, so that the tests near the root come early.
void list_steps(Plan& plan) {
  std::vector<uint32_t> order = {plan.root};
  std::vector<bool> reached(plan.nodes.size());
  reached[plan.root] = true;
  for (size_t i = 0; i < order.size(); ++i) {
    const uint32_t user = order[i];
    const auto add = [&](uint32_t position, uint32_t node) {
      if (node == kNone) return;
      plan.steps.push_back({user, position, node, !reached[node]});
      if (!reached[node]) order.push_back(node);
      reached[node] = true;
    };
    const Node& node = plan.nodes[user];
    for (uint32_t position = 0; position < node.operands.size(); ++position)
      add(position, node.operands[position]);
    add(Step::kCallee, node.callee);
  }
}

// A variable that is written once and has no condition cannot fail, so trying it in several ways is wasted.
void put_free_steps_last(Plan& plan) {
  std::vector<uint32_t> mentions(plan.nodes.size());
  for (const Step& step : plan.steps) ++mentions[step.node];
  const auto is_free = [&](uint32_t index) {
    if (index == kNone) return true;
    const Node& node = plan.nodes[index];
    return mentions[index] == 1 && node.kind == Node::kAny && node.type.kind == TypeTest::kAny &&
           node.conditions.empty();
  };
  std::vector<Step> tests, free;
  for (const Step& step : plan.steps) (is_free(step.node) ? free : tests).push_back(step);
  tests.insert(tests.end(), free.begin(), free.end());
  plan.steps = std::move(tests);
  for (Node& node : plan.nodes) {
    node.order_matters =
        node.operands.size() >= 2 && !(is_free(node.operands[0]) && is_free(node.operands[1]));
  }
}

}  // namespace

uint32_t Plan::find(std::string_view variable) const {
  const auto found = std::ranges::find(variables, variable);
  return found == variables.end() ? kNone : variable_nodes[found - variables.begin()];
}

Pattern::Pattern(std::string_view source, bool exact_types) {
  if (source.size() > kMaxPatternSize)
    throw SyntaxError("the pattern is over 1 MiB", source.substr(0, 80), 0);
  const size_t end = find_conditions(source);
  Plan plan = read_shape(source, end, exact_types);
  list_steps(plan);
  if (plan.steps.size() > Plan::kMaxSteps)
    throw SyntaxError("the pattern has over 1,000 operands", source, 0);
  if (end < source.size()) read_conditions(source, end, plan);
  put_free_steps_last(plan);
  list_features(plan);
  plan_ = std::make_shared<const Plan>(std::move(plan));
}

const std::vector<uint32_t>& Pattern::features() const { return plan_->features; }
const std::vector<std::string>& Pattern::variables() const { return plan_->variables; }

}  // namespace lode::ir
