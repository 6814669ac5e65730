#include "ir/flow.h"

#include <numeric>

namespace lode::ir {

void Flow::analyse(const Module& module, const Function& function) {
  const uint32_t count = function.blocks.size();
  edges_.clear();
  for (uint32_t block = 0; block < count; ++block) {
    const Range instructions = module.blocks[function.blocks.begin + block].instructions;
    if (instructions.size() == 0) continue;
    const Instruction& last = module.instructions[instructions.end - 1];
    if (!is_terminator(last.opcode)) continue;
    for (const ValueId label : module.labels_of(last)) {
      const Value& target = module.values[label];
      if (target.kind == ValueKind::kBlock) edges_.push_back({block, target.index - function.blocks.begin});
    }
  }
  successors_.assign(count, edges_);
  predecessors_.assign_reversed(count, edges_);
  walk_.reset(count);
  loops_.clear();
  loop_of_.assign(count, kNone);
  irreducible_.assign(count, 0);
  irreducible_cycles_ = 0;
  if (count == 0) return;

  walk_.visit(successors_, 0);
  dominators_.find(predecessors_, walk_);
  find_loops();
  number_loops();
  find_irreducible_cycles();
}

uint32_t Flow::outermost(uint32_t block) {
  while (merged_[block] != block) block = merged_[block] = merged_[merged_[block]];
  return block;
}

// Takes inner loops first, and then treats each as its header alone, so no edge is followed twice.
void Flow::find_loops() {
  owner_.assign(size(), kNone);
  heads_.assign(size(), 0);
  merged_.resize(size());
  std::iota(merged_.begin(), merged_.end(), 0);
  for (const uint32_t header : walk_.postorder) {
    for (const uint32_t latch : predecessors_[header]) {
      if (walk_.visited(latch) && dominators_.dominates(header, latch)) pending_.push_back(latch);
    }
    heads_[header] = pending_.empty() ? 0 : 1;
    while (!pending_.empty()) {
      const uint32_t block = outermost(pending_.back());
      pending_.pop_back();
      if (block == header) continue;
      owner_[block] = merged_[block] = header;
      for (const uint32_t from : predecessors_[block]) {
        if (walk_.visited(from)) pending_.push_back(from);
      }
    }
  }
}

void Flow::number_loops() {
  scratch_edges_.clear();
  for (uint32_t block = 0; block < size(); ++block) {
    if (heads_[block] != 0 && owner_[block] != kNone) scratch_edges_.push_back({owner_[block], block});
  }
  nest_.assign(size(), scratch_edges_);
  nest_walk_.reset(size());
  for (uint32_t block = 0; block < size(); ++block) {
    if (heads_[block] != 0 && owner_[block] == kNone) nest_walk_.visit(nest_, block);
  }
  for (const uint32_t header : nest_walk_.preorder) {
    const uint32_t parent = owner_[header] == kNone ? kNone : nest_walk_.number[owner_[header]];
    loops_.push_back(
        {header, parent, parent == kNone ? 1 : loops_[parent].depth + 1, nest_walk_.end[header]});
  }
  for (uint32_t block = 0; block < size(); ++block) {
    const uint32_t header = heads_[block] != 0 ? block : owner_[block];
    if (header != kNone) loop_of_[block] = nest_walk_.number[header];
  }
}

// Any cycle that is left without the back edges is irreducible, and holds the loops whose headers it holds.
void Flow::find_irreducible_cycles() {
  scratch_edges_.clear();
  bool cyclic = false;
  for (const Edge& edge : edges_) {
    if (!walk_.visited(edge.from) || is_back_edge(edge.from, edge.to)) continue;
    scratch_edges_.push_back(edge);
    cyclic = cyclic || walk_.is_under(edge.from, edge.to);
  }
  if (!cyclic) return;
  components_.find(size(), scratch_edges_);
  for (const uint32_t block : walk_.preorder) {
    const bool on_cycle = components_.size(block) > 1;
    if (on_cycle && components_.leader(block) == block) ++irreducible_cycles_;
    irreducible_[block] = on_cycle || (owner_[block] != kNone && irreducible_[owner_[block]] != 0) ? 1 : 0;
  }
}

}  // namespace lode::ir
