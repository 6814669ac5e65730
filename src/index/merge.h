// Merging keeps segments few, since a query asks each, and drops the contents that no file holds.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "index/folder.h"
#include "index/progress.h"
#include "index/snapshot.h"

namespace lode::index {

// Bytes of text, and some more for each content.
struct SegmentSize {
  uint64_t stored;
  uint64_t live;
};

enum class MergeEffort : uint8_t {
  Brief,     // a search is waiting
  Thorough,  // keeping the index is the job in hand
};

// Which of these segments to rewrite together; often none. A byte is rewritten a logarithmic number of times.
std::vector<size_t> choose_merge(std::span<const SegmentSize> segments, MergeEffort effort);

// The snapshot after a merge, uncommitted, if one is due. `before` hides no file. Tags are carried over if
// the caller `may_write_tags`; if not, segments that have them are left alone.
std::optional<Snapshot> merge(const Folder& folder, const Snapshot& before, MergeEffort effort,
                              bool may_write_tags, Progress& progress);

}  // namespace lode::index
