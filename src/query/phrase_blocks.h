#pragma once

#include <cstdint>
#include <span>

#include "query/block_set.h"
#include "query/clause.h"
#include "query/word_test.h"

namespace lode::query {

// The place of the word that is best sought first.
size_t rarest_word(const index::Snapshot& snapshot, std::span<const WordTest> words);

// Sets `candidates` to the blocks where a phrase may stand, and `joins` to those of them from which it may
// cross into the next.
void find_phrase_blocks(const Context& context, std::span<const WordTest> words, uint32_t slop, size_t rarest,
                        BlockSet& candidates, BlockSet& joins);

}  // namespace lode::query
