#pragma once

#include <cstdint>
#include <vector>

#include "ir/graph.h"
#include "ir/module.h"

namespace lode::ir {

// A natural loop: a header, and the blocks that reach a back edge to it without passing through it.
struct Loop {
  uint32_t header = 0;
  uint32_t parent = kNone;
  uint32_t depth = 1;
  uint32_t end = 0;  // the loops within it are those after it, up to this one
};

// One function's control flow, found in near-linear time. Blocks are numbered from the function's first.
// As in LLVM, a block that the entry does not reach is in no loop.
class Flow {
 public:
  void analyse(const Module& module, const Function& function);

  size_t size() const { return successors_.size(); }
  // In written order, once for each edge.
  const Graph& successors() const { return successors_; }
  const Graph& predecessors() const { return predecessors_; }
  const Walk& walk() const { return walk_; }
  const Dominators& dominators() const { return dominators_; }

  // Each loop comes before those within it, and siblings in written order.
  const std::vector<Loop>& loops() const { return loops_; }
  // The innermost, or kNone.
  uint32_t loop_of(uint32_t block) const { return loop_of_[block]; }
  uint32_t depth(uint32_t block) const {
    return loop_of_[block] == kNone ? 0 : loops_[loop_of_[block]].depth;
  }
  bool contains(uint32_t loop, uint32_t block) const {
    return loop_of_[block] >= loop && loop_of_[block] < loops_[loop].end;
  }
  bool is_header(uint32_t block) const {
    return loop_of_[block] != kNone && loops_[loop_of_[block]].header == block;
  }
  bool is_back_edge(uint32_t from, uint32_t to) const {
    return is_header(to) && contains(loop_of_[to], from);
  }

  // An irreducible cycle is one that can be entered at more than one block. Those that overlap count as one.
  uint32_t irreducible_cycles() const { return irreducible_cycles_; }
  bool is_irreducible(uint32_t block) const { return irreducible_[block] != 0; }

 private:
  void find_loops();
  void number_loops();
  void find_irreducible_cycles();
  uint32_t outermost(uint32_t block);

  std::vector<Edge> edges_, scratch_edges_;
  Graph successors_, predecessors_, nest_;
  Walk walk_, nest_walk_;
  Dominators dominators_;
  Components components_;
  std::vector<Loop> loops_;
  std::vector<uint32_t> loop_of_;
  // By block: the header of the innermost loop that holds it and that it does not head.
  std::vector<uint32_t> owner_;
  std::vector<uint32_t> merged_;  // union-find over the loops found so far
  std::vector<uint32_t> pending_;
  std::vector<uint8_t> heads_, irreducible_;
  uint32_t irreducible_cycles_ = 0;
};

}  // namespace lode::ir
