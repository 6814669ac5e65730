#include "ir/graph.h"

#include <numeric>
#include <utility>

namespace lode::ir {

void Graph::fill(size_t nodes, std::span<const Edge> edges, uint32_t Edge::* from, uint32_t Edge::* to) {
  starts_.assign(nodes + 2, 0);
  for (const Edge& edge : edges) ++starts_[edge.*from + 2];
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  targets_.resize(edges.size());
  for (const Edge& edge : edges) targets_[starts_[edge.*from + 1]++] = edge.*to;
}

void Walk::reset(size_t nodes) {
  preorder.clear();
  postorder.clear();
  number.assign(nodes, kNone);
  end.assign(nodes, 0);
  parent.assign(nodes, kNone);
}

void Walk::visit(const Graph& graph, uint32_t root) {
  if (visited(root)) return;
  uint32_t current = kNone;
  const auto enter = [&](uint32_t node) {
    number[node] = preorder.size();
    preorder.push_back(node);
    parent[node] = current;
    pending_.push_back(graph[node]);
    current = node;
  };
  for (enter(root); current != kNone;) {
    auto& edges = pending_.back();
    if (edges.empty()) {
      pending_.pop_back();
      postorder.push_back(current);
      end[current] = preorder.size();
      current = parent[current];
    } else {
      const uint32_t next = edges.front();
      edges = edges.subspan(1);
      if (!visited(next)) enter(next);
    }
  }
}

void Components::find(size_t nodes, std::span<const Edge> edges) {
  graph_.assign(nodes, edges);
  first_.reset(nodes);
  for (uint32_t node = 0; node < nodes; ++node) first_.visit(graph_, node);
  graph_.assign_reversed(nodes, edges);
  second_.reset(nodes);
  for (size_t i = nodes; i-- > 0;) second_.visit(graph_, first_.postorder[i]);
  leader_.resize(nodes);
  for (const uint32_t node : second_.preorder) {
    leader_[node] = second_.parent[node] == kNone ? node : leader_[second_.parent[node]];
  }
}

// The node of least semidominator on the linked path above `node`, which it compresses.
uint32_t Dominators::evaluate(uint32_t node) {
  if (nodes_[node].ancestor == kNone) return node;
  for (uint32_t at = node; nodes_[nodes_[at].ancestor].ancestor != kNone; at = nodes_[at].ancestor)
    path_.push_back(at);
  for (; !path_.empty(); path_.pop_back()) {
    Node& lower = nodes_[path_.back()];
    const Node& upper = nodes_[lower.ancestor];
    if (nodes_[upper.best].semi < nodes_[lower.best].semi) lower.best = upper.best;
    lower.ancestor = upper.ancestor;
  }
  return nodes_[node].best;
}

void Dominators::find(const Graph& predecessors, const Walk& walk) {
  const uint32_t count = walk.preorder.size();
  nodes_.clear();
  for (uint32_t i = 0; i < count; ++i) nodes_.push_back({.semi = i, .best = i});
  for (uint32_t i = count - 1; i > 0; --i) {
    Node& node = nodes_[i];
    for (const uint32_t from : predecessors[walk.preorder[i]]) {
      if (walk.visited(from)) node.semi = std::min(node.semi, nodes_[evaluate(walk.number[from])].semi);
    }
    node.next = std::exchange(nodes_[node.semi].bucket, i);
    const uint32_t parent = walk.number[walk.parent[walk.preorder[i]]];
    node.ancestor = parent;
    for (uint32_t at = std::exchange(nodes_[parent].bucket, kNone); at != kNone; at = nodes_[at].next) {
      const uint32_t best = evaluate(at);
      nodes_[at].dominator = nodes_[best].semi < nodes_[at].semi ? best : parent;
    }
  }
  edges_.clear();
  for (uint32_t i = 1; i < count; ++i) {
    Node& node = nodes_[i];
    if (node.dominator != node.semi) node.dominator = nodes_[node.dominator].dominator;
    edges_.push_back({walk.preorder[node.dominator], walk.preorder[i]});
  }
  tree_.assign(predecessors.size(), edges_);
  tree_walk_.reset(predecessors.size());
  tree_walk_.visit(tree_, 0);
}

}  // namespace lode::ir
