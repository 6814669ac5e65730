#include "regex/state_table.h"

#include <algorithm>
#include <map>
#include <string>

#include "regex/nfa.h"
#include "text/unicode.h"

namespace lode::regex {
namespace {

constexpr size_t kLargestTabled = 256;  // in nodes
constexpr size_t kMostMoves = 3000;

// Matches the same texts, read from right to left.
Node mirrored(Node node) {
  using enum Assertion;
  for (const auto& [left, right] :
       {std::pair(LineStart, LineEnd), std::pair(TextStart, TextEnd), std::pair(NoWordBefore, NoWordAfter)}) {
    if (node.assertion == left || node.assertion == right)
      node.assertion = node.assertion == left ? right : left;
  }
  std::ranges::reverse(node.children);
  for (Node& child : node.children) child = mirrored(std::move(child));
  return node;
}

bool has_assertion(const Node& root) {
  return any_node(root, [](const Node& node) { return node.kind == Node::Kind::Assert; });
}

// A byte that no assertion can tell from this one.
char plain_neighbour(char byte) { return byte == '\n' ? '\n' : text::is_word_byte(byte) ? 'a' : ' '; }

// Numbers the classes from 1, and returns a byte of each. The edge's is empty.
std::vector<std::string> classify(const Node& root, std::array<uint8_t, 256>& classes) {
  std::vector<std::string> traits(129);
  const bool minds_neighbours = has_assertion(root);
  for (int byte = 0; minds_neighbours && byte <= 128; ++byte)
    traits[byte] = plain_neighbour(static_cast<char>(byte));
  any_node(root, [&](const Node& node) {
    for (int byte = 0; node.kind == Node::Kind::Character && byte <= 128; ++byte)
      traits[byte] += byte < 128 && node.set.ascii[byte] ? '1' : '0';
    return false;
  });

  std::vector<std::string> samples{""};
  std::map<std::string_view, uint8_t> numbers;
  for (int byte = 0; byte <= 128; ++byte) {
    const auto [found, is_new] = numbers.try_emplace(traits[byte], samples.size());
    if (is_new) samples.emplace_back(1, static_cast<char>(byte));
    classes[byte] = found->second;
  }
  std::fill(classes.begin() + 129, classes.end(), classes[128]);
  return samples;
}

}  // namespace

// The subset construction. Paths keep their order of preference, so the match is the one that the NFA picks.
class StateTable::Builder {
 public:
  Builder(const Node& root, std::span<const std::string> samples, Nfa::Goal goal)
      : nfa_(root), samples_(samples), goal_(goal), minds_neighbours_(has_assertion(root)) {
    built_.next.resize(samples.size(), kDead);
  }

  std::optional<Automaton> build() && {
    for (const std::string& sample : samples_)
      built_.starts.push_back(state_of({Nfa::kStart}, sample, false));
    while (!pending_.empty()) {
      if (built_.next.size() > kMostMoves) return std::nullopt;
      const auto& [key, state] = *pending_.back();
      pending_.pop_back();
      for (size_t kind = 0; kind < samples_.size(); ++kind) {
        Nfa::Move move = nfa_.move(key.paths, key.behind, samples_[kind], goal_);
        const State next = state_of(std::move(move.paths), samples_[kind], move.accepted);
        built_.next[state + kind] = next;
      }
    }
    return std::move(built_);
  }

 private:
  struct Key {
    std::vector<uint32_t> paths;
    std::string behind;
    bool accepted;

    auto operator<=>(const Key&) const = default;
  };
  using States = std::map<Key, State>;

  State state_of(std::vector<uint32_t> paths, std::string_view behind, bool accepted) {
    if (paths.empty() && !accepted) return kDead;
    Key key{std::move(paths), "", accepted};
    if (minds_neighbours_ && !behind.empty() && !key.paths.empty()) key.behind = plain_neighbour(behind[0]);
    const size_t offset = built_.next.size() + ((built_.next.size() % 2 == 1) != accepted ? 1 : 0);
    const auto [found, is_new] = states_.try_emplace(std::move(key), offset);
    if (is_new) {
      built_.next.resize(offset + samples_.size());
      pending_.push_back(&*found);
    }
    return found->second;
  }

  Nfa nfa_;
  std::span<const std::string> samples_;
  Nfa::Goal goal_;
  bool minds_neighbours_;
  States states_;
  std::vector<const States::value_type*> pending_;
  Automaton built_;
};

std::optional<StateTable> StateTable::of(const Pattern& pattern) {
  if (pattern.size > kLargestTabled) return std::nullopt;
  StateTable table;
  const std::vector<std::string> samples = classify(pattern.root, table.classes_);
  std::optional<Automaton> forward = Builder(pattern.root, samples, Nfa::Goal::FirstMatch).build();
  if (!forward) return std::nullopt;
  const Node mirror = mirrored(pattern.root);
  std::optional<Automaton> backward = Builder(mirror, samples, Nfa::Goal::EveryEnd).build();
  if (!backward) return std::nullopt;
  table.forward_ = std::move(*forward);
  table.backward_ = std::move(*backward);
  return table;
}

size_t StateTable::find_end(std::string_view text, size_t from, bool any_will_do) const {
  const State* const next = forward_.next.data();
  size_t state = forward_.starts[class_at(text, from - 1)];
  size_t end = text.npos;
  for (size_t at = from; at < text.size(); ++at) {
    state = next[state + classes_[static_cast<uint8_t>(text[at])]];
    if (state == kDead) return end;
    if (state % 2 == 0) continue;
    end = at;
    if (any_will_do) return end;
  }
  return next[state + kEdge] % 2 == 1 ? text.size() : end;
}

size_t StateTable::find_start(std::string_view text, size_t from, size_t end) const {
  const State* const next = backward_.next.data();
  size_t state = backward_.starts[class_at(text, end)];
  size_t start = end;
  for (size_t at = end;; --at) {
    state = next[state + class_at(text, at - 1)];
    if (state % 2 == 1) start = at;
    if (state == kDead || at == from) return start;
  }
}

bool StateTable::find(std::string_view text, size_t from, std::span<Range> groups) const {
  const size_t end = find_end(text, from, groups.empty());
  if (end != text.npos && !groups.empty()) groups[0] = {find_start(text, from, end), end};
  return end != text.npos;
}

}  // namespace lode::regex
