// Holds dominators, loops and irreducible cycles against their definitions, on random graphs.

#include "ir/flow.h"

#include <fmt/core.h>

#include <random>

#include "ir/parser.h"
#include "support.h"

namespace lode::ir {
namespace {

using Successors = std::vector<std::vector<uint32_t>>;
using BlockSet = uint32_t;

bool has(BlockSet set, uint32_t block) { return (set >> block & 1) != 0; }

std::string function_of(const Successors& graph) {
  std::string text = "define void @f() {\n";
  for (size_t block = 0; block < graph.size(); ++block) {
    text += fmt::format("b{}: indirectbr ptr null, [", block);
    for (const uint32_t& to : graph[block])
      text += fmt::format("{}label %b{}", &to == graph[block].data() ? "" : ", ", to);
    text += "]\n";
  }
  return text + "}";
}

// What `from` reaches within `allowed`, itself included.
BlockSet reach(const Successors& graph, uint32_t from, BlockSet allowed) {
  BlockSet seen = (1U << from) & allowed;
  for (BlockSet before = 0; before != seen;) {
    before = seen;
    for (uint32_t block = 0; block < graph.size(); ++block) {
      for (const uint32_t to : graph[block]) seen |= has(seen, block) ? (1U << to) & allowed : 0;
    }
  }
  return seen;
}

// A cycle with one entry is taken apart at that entry; one with more is irreducible.
BlockSet irreducible_blocks(const Successors& graph, BlockSet live, BlockSet region) {
  BlockSet found = 0;
  for (uint32_t block = 0; block < graph.size(); ++block) {
    BlockSet cycle = 0, entries = 0;
    for (uint32_t other = 0; other < graph.size(); ++other) {
      if (has(reach(graph, block, region), other) && has(reach(graph, other, region), block))
        cycle |= 1U << other;
    }
    if (std::popcount(cycle) < 2 || std::countr_zero(cycle) != static_cast<int>(block)) continue;
    for (uint32_t from = 0; from < graph.size(); ++from) {
      for (const uint32_t to : graph[from]) entries |= has(live & ~cycle, from) ? (1U << to) & cycle : 0;
    }
    found |= std::popcount(entries) > 1 ? cycle : irreducible_blocks(graph, live, cycle & ~entries);
  }
  return found;
}

void check_flow(const Successors& graph) {
  const std::string text = function_of(graph);
  SCOPED_TRACE(text);
  Parser parser;
  const Module& module = parser.parse(text);
  Flow flow;
  flow.analyse(module, module.functions.at(0));

  const BlockSet live = reach(graph, 0, ~0U);
  const BlockSet irreducible = irreducible_blocks(graph, live, live);
  std::vector<uint32_t> depths(graph.size());
  for (uint32_t header = 0; header < graph.size(); ++header) {
    if (!has(live, header)) continue;
    const BlockSet others = ~(1U << header);
    const BlockSet dominated = live & ~reach(graph, 0, others);
    BlockSet latches = 0;
    for (uint32_t block = 0; block < graph.size(); ++block) {
      if (!has(live, block)) continue;
      ASSERT_EQ(flow.dominators().dominates(header, block), has(dominated, block));
      if (has(dominated, block) && std::ranges::count(graph[block], header) > 0) latches |= 1U << block;
    }
    ASSERT_EQ(flow.is_header(header), latches != 0);
    for (uint32_t block = 0; block < graph.size() && latches != 0; ++block) {
      const bool inside =
          block == header || (has(live, block) && (reach(graph, block, others) & latches) != 0);
      ASSERT_EQ(flow.contains(flow.loop_of(header), block), inside);
      depths[block] += inside ? 1 : 0;
    }
  }
  for (uint32_t block = 0; block < graph.size(); ++block) {
    ASSERT_EQ(flow.depth(block), depths[block]);
    ASSERT_EQ(flow.is_irreducible(block), has(irreducible, block)) << block;
  }
}

}  // namespace

TEST(IrFlow, AgreesWithTheDefinitions) {
  std::mt19937 random(1);
  for (int round = 0; round < 1000 && !HasFailure(); ++round) {
    Successors graph(2 + random() % 9);
    for (uint32_t block = 0; block < graph.size(); ++block) {
      if (block + 1 < graph.size() && random() % 4 != 0) graph[block].push_back(block + 1);
      for (size_t i = random() % 3; i > 0; --i) graph[block].push_back(1 + random() % (graph.size() - 1));
    }
    check_flow(graph);
  }
}

TEST(IrFlow, KeepsExitListsLinearInADeepLadder) {
  Successors graph(2001);
  for (uint32_t block = 0; block < 2000; ++block) graph[block] = {block + 1, 1 + block / 2};
  EXPECT_LT(facts_text(function_of(graph)).size(), 500 * graph.size());
}

TEST(IrFlow, NestsLoopsInAHundredThousandBlocks) {
  constexpr uint32_t kDepth = 50'000;
  Successors graph(2 * kDepth + 2);
  for (uint32_t block = 0; block <= 2 * kDepth; ++block) graph[block] = {block + 1};
  for (uint32_t header = 1; header <= kDepth; ++header) graph[2 * kDepth + 1 - header].push_back(header);
  EXPECT_THAT(facts_text(function_of(graph)).substr(0, 100),
              HasSubstr("blocks 100002, instructions 100002, uses 0, loops 50000, depth 50000"));
}

}  // namespace lode::ir
