// Uses the lexicons to rule out blocks, as far as that is quicker than reading them.
#pragma once

#include "index/snapshot.h"
#include "query/block_set.h"
#include "query/requirement.h"
#include "regex/regex.h"

namespace lode::query {

enum class Reach : uint8_t { Block, Content };

// Each block that meets the requirement, and others; or, with Reach::Content, each block of the contents that
// do. `within` only says how much effort is worth while.
BlockSet narrow(const index::Snapshot& snapshot, const Requirement& requirement, Reach reach,
                const index::FileSet& within);

// Where a regex may match.
struct Candidates {
  index::FileSet files;  // of those asked about
  BlockSet blocks;       // if the regex spans lines, all of those files' blocks
};

Candidates candidates_for(const index::Snapshot& snapshot, const regex::Regex& regex,
                          const index::FileSet& within);

// Those of `within` whose LLVM IR has all of these features.
index::FileSet files_with_features(const index::Snapshot& snapshot, std::span<const uint32_t> features,
                                   const index::FileSet& within);

}  // namespace lode::query
