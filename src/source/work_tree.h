#pragma once

#include <optional>
#include <string>

namespace lode::source {

// A git work tree. The paths are absolute.
struct WorkTree {
  std::string top;
  std::string git_dir;     // holds HEAD and the index: top/.git, or where that file leads
  std::string common_dir;  // holds objects, refs and settings; differs for `git worktree`

  bool operator==(const WorkTree&) const = default;
};

// Where a repository keeps what all its work trees share.
std::string common_dir_of(const std::string& git_dir);

// The work tree whose top is `folder`, which is absolute: it has a .git that leads to a repository.
std::optional<WorkTree> work_tree_at(const std::string& folder);

// The nearest work tree at or above `folder`. Throws SystemError if that does not exist.
std::optional<WorkTree> find_work_tree(const std::string& folder);

// An absolute path with no links. Throws SystemError.
std::string real_path(const std::string& path);

}  // namespace lode::source
