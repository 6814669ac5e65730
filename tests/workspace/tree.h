#pragma once

#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "support/scratch.h"
#include "workspace/workspace.h"

namespace lode::workspace {

// A scratch tree, with workspaces over one stored index of it.
class Tree : public testing::Scratch {
 public:
  index::Folder index_folder() const { return index::Folder(home() + "/index"); }

  // As after a restart.
  std::unique_ptr<Workspace> open();
  // One that reads the tree afresh.
  std::unique_ptr<Workspace> fresh();

  // The files of the stored index that hold something.
  std::vector<std::string> index_files() const;

  std::vector<std::string> notices;

 private:
  std::unique_ptr<Workspace> open(index::Folder kept_in);

  std::mutex mutex_;
};

// Each hit as `path:line:text`, with its scope if the query is for definitions.
std::string hits(const index::Snapshot& snapshot, const std::string& query);
std::string hits(Workspace& workspace, const std::string& query, Needs needs = {});

}  // namespace lode::workspace
