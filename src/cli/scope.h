#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "cli/index_options.h"
#include "index/snapshot.h"
#include "workspace/workspace.h"

namespace lode::cli {

// Turns paths from a root into paths from the current folder.
class PathNamer {
 public:
  PathNamer(std::string root, std::string current_folder);

  std::string operator()(std::string_view path) const;

 private:
  std::string root_, current_folder_;
  std::string here_;  // the current folder from the root, with its last '/'; "/" if it is outside
};

// Some of the files that a command was asked about, in one snapshot.
struct Scope {
  workspace::Workspace& workspace;
  const index::Snapshot& snapshot;
  index::FileSet files;  // findable ones
  PathNamer name;
  // Where a command notes the paths that it has printed. If the index then proves damaged, the command is
  // called again without those files.
  std::vector<std::string>& printed;
  bool is_alone = true;  // no other scope of the command has files
};

// Calls `use` for the files at and below `paths`, or, if there are none, the projects that --config lists or
// the current folder: once for each index that covers some, and for each path that is read directly. No file
// comes twice. Returns false, having said why, if a path does not exist or names a file that cannot be read.
bool read_scopes(const IndexOptions& options, std::vector<std::string> paths, workspace::Needs needs,
                 const std::function<void(const Scope&)>& use);

}  // namespace lode::cli
