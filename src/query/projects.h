// The projects and branches of a snapshot.
#pragma once

#include <string_view>
#include <vector>

#include "index/snapshot.h"

namespace lode::query {

// A top-level folder, which holds a project or a further branch of one.
struct ProjectFolder {
  std::string_view name;
  std::string_view project;
  std::string_view branch;  // "HEAD" for files on disk
  index::FileId begin = 0, end = 0;

  bool is_default() const { return name == project; }
  // "HEAD" names each project's default branch.
  bool is_on(std::string_view wanted) const { return wanted == branch || (wanted == "HEAD" && is_default()); }
};

// Those of which the snapshot shows some entry, in path order. None unless it has projects.
std::vector<ProjectFolder> project_folders(const index::Snapshot& snapshot);

// `files` less those of further branches, unless there are no others.
index::FileSet default_branches(const index::Snapshot& snapshot, index::FileSet files);

// `files` less each that has the same path and content as one on an earlier branch of its project.
index::FileSet without_repeats(const index::Snapshot& snapshot, index::FileSet files);

}  // namespace lode::query
