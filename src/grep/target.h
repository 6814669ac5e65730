#pragma once

#include <atomic>
#include <deque>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "index/snapshot.h"
#include "query/block_set.h"

namespace lode::workspace {
class Workspace;
}

namespace lode::grep {

// One of a request's paths, with all that its targets point to.
struct Origin {
  std::string path;       // as given
  std::string for_globs;  // from the current folder
  std::string from_root;  // of its tree; that is the path itself, if it has no index

  std::shared_ptr<workspace::Workspace> workspace;
  std::optional<index::Snapshot> snapshot;
  std::optional<query::BlockSet> candidates;  // none if every block is to be read
  mutable std::atomic<bool> damaged = false;  // a block could not be read

  std::deque<std::string> names;  // of the files found on disk
};

// A file to search.
struct Target {
  enum class Kind : uint8_t {
    Stored,     // in the snapshot
    Unmatched,  // the same, and known to have no match
    Found,      // on disk, in a folder
    Named,
    Stream,  // named, and not a regular file
    Input,
  };

  const Origin* origin;
  std::string_view path;  // from the origin
  Kind kind;
  index::Document document;         // if it is stored
  std::pair<int64_t, size_t> rank;  // if the order is by a time: that, and its place before sorting
};

}  // namespace lode::grep
