// Directed graphs and the walks over them. Nothing here recurses, and each class reuses its memory.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "ir/id_map.h"

namespace lode::ir {

struct Edge {
  uint32_t from, to;
};

class Graph {
 public:
  // Each node keeps its edges in the order given.
  void assign(size_t nodes, std::span<const Edge> edges) { fill(nodes, edges, &Edge::from, &Edge::to); }
  void assign_reversed(size_t nodes, std::span<const Edge> edges) {
    fill(nodes, edges, &Edge::to, &Edge::from);
  }

  size_t size() const { return starts_.size() - 2; }
  std::span<const uint32_t> operator[](uint32_t node) const {
    return std::span(targets_).subspan(starts_[node], starts_[node + 1] - starts_[node]);
  }

 private:
  void fill(size_t nodes, std::span<const Edge> edges, uint32_t Edge::* from, uint32_t Edge::* to);

  std::vector<uint32_t> starts_ = {0, 0};
  std::vector<uint32_t> targets_;
};

// A depth-first walk.
class Walk {
 public:
  void reset(size_t nodes);
  // Visits what `root` reaches that no earlier call visited.
  void visit(const Graph& graph, uint32_t root);

  bool visited(uint32_t node) const { return number[node] != kNone; }
  // Whether a visited `node` is `ancestor` or below it in the walk's tree.
  bool is_under(uint32_t node, uint32_t ancestor) const {
    return number[node] >= number[ancestor] && number[node] < end[ancestor];
  }

  std::vector<uint32_t> preorder, postorder;
  std::vector<uint32_t> number;  // by node: its place in `preorder`
  std::vector<uint32_t> end;     // by node: the number after its last descendant's
  std::vector<uint32_t> parent;  // by node

 private:
  std::vector<std::span<const uint32_t>> pending_;
};

// Strongly connected components, by Kosaraju's two walks.
class Components {
 public:
  void find(size_t nodes, std::span<const Edge> edges);

  // One node of the component that holds `node`.
  uint32_t leader(uint32_t node) const { return leader_[node]; }
  uint32_t size(uint32_t node) const { return second_.end[leader_[node]] - second_.number[leader_[node]]; }

 private:
  Graph graph_;
  Walk first_, second_;
  std::vector<uint32_t> leader_;
};

// The dominator tree of what node 0 reaches, by Lengauer and Tarjan's simple method: O(edges log nodes).
class Dominators {
 public:
  // `walk` is of the graph from node 0.
  void find(const Graph& predecessors, const Walk& walk);

  // kNone for node 0 and for what it does not reach.
  uint32_t immediate(uint32_t node) const { return tree_walk_.parent[node]; }
  // Both must be reached. A node dominates itself.
  bool dominates(uint32_t a, uint32_t b) const { return tree_walk_.is_under(b, a); }

 private:
  // By preorder number.
  struct Node {
    uint32_t semi, best, ancestor = kNone, dominator = 0, bucket = kNone, next = kNone;
  };

  uint32_t evaluate(uint32_t node);

  std::vector<Node> nodes_;
  std::vector<uint32_t> path_;
  std::vector<Edge> edges_;
  Graph tree_;
  Walk tree_walk_;
};

}  // namespace lode::ir
