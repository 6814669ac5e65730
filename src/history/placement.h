#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "source/git.h"

namespace lode::history {

// Where a repository shows in a tree of files.
struct Placement {
  source::Repository repository;
  std::string folder;  // of the tree: "", or where a submodule or nested repository is
  std::string inside;  // that folder's path in the repository: "", unless the tree is only a part of it

  // Nothing for a path that is not plain, or lies outside the folder.
  std::optional<std::string> to_repository(std::string_view tree_path) const;
  std::optional<std::string> to_tree(std::string_view repository_path) const;
};

// The repositories of the tree at `root`, innermost first: so a path belongs to the first whose folder it
// is_within(). `version_control` is the paths of walk()'s entries of that kind. The last may be the one that
// holds the root, or that the root is.
std::vector<Placement> find_placements(const std::string& root,
                                       const std::vector<std::string>& version_control);

}  // namespace lode::history
