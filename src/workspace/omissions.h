#pragma once

#include <mutex>
#include <optional>
#include <string_view>

#include "index/snapshot.h"
#include "workspace/layout.h"

namespace lode::workspace {

// What an index leaves out, or would if it were still there. History shows none of it either. Threads may
// share one.
class Omissions {
 public:
  Omissions(index::Snapshot snapshot, const index::Folder& folder)
      : snapshot_(std::move(snapshot)), folder_(folder) {}

  // All the paths that one of these is asked about must be of one repository.
  bool has(std::string_view path, bool is_folder = false);

 private:
  Layout layout() const { return {snapshot_.manifest().recipe, snapshot_.manifest().mounts, folder_}; }
  std::string read_rules(const std::string& path);

  const index::Snapshot snapshot_;
  const index::Folder& folder_;
  std::mutex mutex_;  // guards the rest
  std::optional<index::Snapshot> whole_;
  Layout::Judge judge_;
};

}  // namespace lode::workspace
