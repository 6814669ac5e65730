// What a writer does to an index's folder, besides adding changes. The caller holds the lock on files.
#pragma once

#include "index/folder.h"
#include "index/merge.h"
#include "index/snapshot.h"

namespace lode::workspace {

// Makes the snapshot the folder's own, and removes what it does not use.
void commit(const index::Folder& folder, const index::Snapshot& snapshot);

// Removes what a failed write has left.
void tidy(const index::Folder& folder) noexcept;

// Notes whether the index is used with access control, so that it is not served without. These need no lock.
void mark_guarded(const index::Folder& folder, bool guarded);
bool is_guarded(const index::Folder& folder);

// Commits each merge that is due, and returns the last snapshot.
index::Snapshot merge_all(const index::Folder& folder, index::Snapshot snapshot, index::MergeEffort effort,
                          index::Progress& progress);

// The segments that pass every checksum, whatever the manifest says, so that a rebuild need not index their
// contents again. Damaged tags are removed. This needs no lock.
index::Segments salvage(const index::Folder& folder);

}  // namespace lode::workspace
