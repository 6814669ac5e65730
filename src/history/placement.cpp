#include "history/placement.h"

#include <fcntl.h>

#include <algorithm>
#include <set>

#include "source/git_config.h"
#include "source/path.h"
#include "source/work_tree.h"

namespace lode::history {
namespace {

std::optional<std::string> moved(std::string_view path, std::string_view from, std::string_view to) {
  if (!source::is_plain_path(path) || !source::is_within(path, from)) return {};
  path.remove_prefix(from.size());
  return source::join(to, path.substr(path.starts_with('/') ? 1 : 0));
}

// A .git file can name any repository on the machine. It is believed if that is kept within one of the
// folders `ours`, or names the work tree in turn, as after `git worktree add`.
bool belongs(const source::WorkTree& tree, const std::vector<std::string>& ours) {
  const auto is_ours = [&](const std::string& path) {
    const std::string real = source::real_path(path);
    return std::ranges::any_of(ours,
                               [&](const std::string& folder) { return source::is_within(real, folder); });
  };
  if (is_ours(tree.git_dir)) return is_ours(tree.common_dir);
  return source::read_if_regular(AT_FDCWD, (tree.git_dir + "/gitdir").c_str()) == tree.top + "/.git\n";
}

}  // namespace

std::optional<std::string> Placement::to_repository(std::string_view tree_path) const {
  return moved(tree_path, folder, inside);
}

std::optional<std::string> Placement::to_tree(std::string_view repository_path) const {
  return moved(repository_path, inside, folder);
}

std::vector<Placement> find_placements(const std::string& root,
                                       const std::vector<std::string>& version_control) {
  const std::string top = source::real_path(root);
  std::vector<Placement> placements;
  std::vector<std::string> ours{top};
  if (const auto tree = source::find_work_tree(top)) {
    const size_t above = std::min(top.size(), tree->top == "/" ? 1 : tree->top.size() + 1);
    placements.push_back({source::Repository(tree->git_dir), "", top.substr(above)});
    ours.push_back(source::real_path(tree->common_dir));
  }
  if (const auto bare = source::Repository::at(top); bare && bare->git_dir() == top)
    placements = {{*bare, "", ""}};

  std::set<std::string> folders;
  for (std::string_view path : version_control) {
    if (path.ends_with('/')) path.remove_suffix(1);
    if (path.ends_with("/.git")) folders.emplace(source::parent_of(path));
  }
  for (const std::string& folder : folders) {
    const auto tree = source::work_tree_at(source::join(top, folder));
    if (!tree || !belongs(*tree, ours)) continue;
    placements.push_back({source::Repository(tree->git_dir), folder, ""});
    ours.push_back(source::real_path(tree->git_dir));  // which holds those of its submodules
  }
  std::ranges::reverse(placements);
  return placements;
}

}  // namespace lode::history
