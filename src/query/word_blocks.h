#pragma once

#include <optional>

#include "query/block_set.h"
#include "query/clause.h"
#include "query/word_test.h"

namespace lode::query {

struct WordBlocks {
  BlockSet candidates;  // where the token may stand
  BlockSet sure;        // where the postings prove that it does
  BlockSet as_typed;    // where it is spelled as it was typed, if case is ignored
};

// For one token, which may have to be a reference, or to stand in a region.
WordBlocks find_word_blocks(const Context& context, const WordTest& word, bool is_reference,
                            std::optional<text::Region> region);

}  // namespace lode::query
