#pragma once

#include <optional>
#include <vector>

#include "index/folder.h"
#include "index/records.h"
#include "index/snapshot.h"

namespace lode::index {

struct Changes {
  Records put;                               // in the order of their paths
  std::vector<FileId> erased;                // gone, or replaced by one of those
  Segments segments;                         // new ones, which those may name
  std::optional<std::vector<Mount>> mounts;  // if they have changed
  bool only_moves = false;                   // the files are the same, with their contents in other segments

  bool empty() const { return put.empty() && erased.empty() && !mounts; }
};

// The snapshot after the changes, with its new catalog in `folder`, uncommitted. `before` hides no file.
Snapshot apply(const Folder& folder, const Snapshot& before, const Changes& changes);

// The contents of a segment that files hold.
Bitset live_contents(const Snapshot& snapshot, size_t segment);

}  // namespace lode::index
