// What a snapshot holds and leaves out, for people.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "index/snapshot.h"

namespace lode::workspace {

struct Summary {
  size_t files = 0;  // that are searched
  uint64_t text_size = 0;
  uint64_t lines = 0;
  uint64_t index_size = 0;  // with the files that are hidden
};

Summary summarize(const index::Snapshot& snapshot);

// An entry that is not searched in full.
struct Skipped {
  index::FileId file;
  std::string reason;
};

// "" if it is.
std::string why_skipped(const index::Snapshot& snapshot, index::FileId id);
std::vector<Skipped> skipped_entries(const index::Snapshot& snapshot);

// What to say if ignore rules leave out nearly everything; else "". `files` are the findable ones.
std::string ignore_warning(const index::Snapshot& snapshot, const index::FileSet& files);

}  // namespace lode::workspace
