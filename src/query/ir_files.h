// What an IR pattern is matched against.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "index/snapshot.h"
#include "ir/pattern.h"

namespace lode::query {

// Those of `within` that may match. The index keeps no facts for the very largest, so they always may.
std::vector<index::FileId> files_for(const index::Snapshot& snapshot, const ir::Pattern& pattern,
                                     const index::FileSet& within);

// From the index; or, for one of the very largest, from its text, into `storage`.
std::string_view facts_of(const index::Document& document, std::string& storage);

}  // namespace lode::query
