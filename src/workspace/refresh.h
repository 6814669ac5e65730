// Brings a snapshot up to date with its tree.
#pragma once

#include <string>
#include <vector>

#include "index/progress.h"
#include "index/snapshot.h"
#include "index/update.h"
#include "workspace/intake.h"
#include "workspace/settings.h"

namespace lode::workspace {

// How the tree at and below `paths` differs from the snapshot, by metadata alone. A mount that has come,
// gone or changed counts as one of them. The files to read are marked as unread.
index::Changes sweep(const index::Snapshot& snapshot, const Layout& layout, std::vector<std::string> paths);

// Reads those files into new segments in `folder`, on every core, and drops what proves not to be a change.
void read_changes(const index::Folder& folder, const index::Snapshot& snapshot, const Layout& layout,
                  const Settings& settings, const TextFilter& filter, index::Progress& progress,
                  index::Changes& changes);

}  // namespace lode::workspace
