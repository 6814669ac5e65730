#include "source/work_tree.h"

#include <fcntl.h>
#include <sys/stat.h>

#include <climits>
#include <cstdlib>

#include "base/error.h"
#include "source/git_config.h"
#include "source/path.h"

namespace lode::source {
namespace {

// Where a file in `folder` leads, whose one line is `label` and a path.
std::optional<std::string> follow_pointer(const std::string& folder, const char* name,
                                          std::string_view label) {
  auto text = read_if_regular(AT_FDCWD, join(folder, name).c_str(), 0, PATH_MAX);
  if (!text || !text->starts_with(label)) return {};
  text->erase(text->find_last_not_of("\r\n") + 1).erase(0, label.size());
  char path[PATH_MAX];
  if (realpath((text->starts_with('/') ? *text : join(folder, *text)).c_str(), path) == nullptr) return {};
  return path;
}

}  // namespace

std::string common_dir_of(const std::string& git_dir) {
  return follow_pointer(git_dir, "commondir", "").value_or(git_dir);
}

std::optional<WorkTree> work_tree_at(const std::string& folder) {
  const std::string git_dir = follow_pointer(folder, ".git", "gitdir: ").value_or(join(folder, ".git"));
  struct stat status;
  if (lstat((git_dir + "/HEAD").c_str(), &status) != 0) return {};
  return WorkTree{folder, git_dir, common_dir_of(git_dir)};
}

std::optional<WorkTree> find_work_tree(const std::string& folder) {
  for (std::string path = real_path(folder); !path.empty(); path.resize(path.rfind('/')))
    if (auto tree = work_tree_at(path)) return tree;
  return work_tree_at("/");
}

std::string real_path(const std::string& path) {
  char resolved[PATH_MAX];
  if (realpath(path.c_str(), resolved) == nullptr) throw SystemError(path);
  return resolved;
}

}  // namespace lode::source
