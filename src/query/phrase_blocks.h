#pragma once

#include <cstdint>
#include <span>

#include "query/block_set.h"
#include "query/clause.h"
#include "query/word_test.h"

namespace lode::query {

// Sets `candidates` to the blocks where a phrase may stand, and `joins` to those of them from which it may
// cross into the next.
void find_phrase_blocks(const Context& context, std::span<const WordTest> words, uint32_t slop,
                        BlockSet& candidates, BlockSet& joins);

}  // namespace lode::query
