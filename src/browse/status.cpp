#include "browse/status.h"

#include <algorithm>

namespace lode::browse {

Status::Status(const Context& context) : Summary(workspace::summarize(context.snapshot)) {
  const index::Snapshot& snapshot = context.snapshot;
  if (context.viewer.may_see_index()) {
    const index::Progress& progress = context.workspace.progress();
    segments = snapshot.segments().size();
    updated = snapshot.manifest().updated;
    step = progress.step;
    done = progress.done;
    total = progress.total;
    return;
  }
  index_size = 0;
  if (!context.is_ready) step = index::Progress::Step::Indexing;
  for (const index::FileId file : snapshot.findable_files())
    updated = std::max(updated, snapshot.stamp(file).modified);
}

}  // namespace lode::browse
