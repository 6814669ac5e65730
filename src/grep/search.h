// Regex search over files, folders and indexes. It runs on every core, and what `sink` and its clones make
// of the results goes to `emit`.
#pragma once

#include <string>

#include "base/collator.h"
#include "grep/request.h"
#include "grep/sink.h"
#include "index/snapshot.h"

namespace lode::grep {

struct Totals {
  uint64_t matched_files = 0;
  uint64_t unmatched_files = 0;  // counted fully only if the sink needs them
  bool found_files = false;      // whether there was anything to search
  bool failed = false;           // on_error was called
  std::string unindexed;         // the first folder that no index covers, if any
  std::string warning;           // that ignore rules leave out nearly everything, if they do
};

// As `lode grep` does it: what an index holds comes from there, in path order, and the rest is read directly.
Totals search(const Request& request, const Sink& sink, const Emit& emit);

// Searches the text files among `files`, in path order, and reads nothing but the snapshot. Paths are from
// its root. Of the request, only the regex, the line rules, the filter, the depth and the stop count. Throws
// CorruptData.
Totals search(const index::Snapshot& snapshot, const index::FileSet& files, const Request& request,
              const Sink& sink, const Emit& emit);

}  // namespace lode::grep
