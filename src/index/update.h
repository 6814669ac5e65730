#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "index/folder.h"
#include "index/snapshot.h"

namespace lode::index {

// A file that owns its text.
struct Record {
  std::string path;
  std::string note;
  File facts;  // its own path and note are unused
  source::Stamp stamp;

  File file() const {
    File whole = facts;
    whole.path = path;
    whole.note = note;
    return whole;
  }
};

struct Changes {
  std::deque<Record> put;                    // in the order of their paths
  std::vector<FileId> erased;                // gone, or replaced by one of those
  Segments segments;                         // new ones, which those may name
  std::optional<std::vector<Mount>> mounts;  // if they have changed

  bool empty() const { return put.empty() && erased.empty() && !mounts; }
};

// The snapshot after the changes, with its new catalog in `folder`, uncommitted. `before` hides no file.
Snapshot apply(const Folder& folder, const Snapshot& before, const Changes& changes);

// The contents of a segment that files hold.
Bitset live_contents(const Snapshot& snapshot, size_t segment);

}  // namespace lode::index
