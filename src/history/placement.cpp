#include "history/placement.h"

#include <algorithm>

#include "source/path.h"
#include "source/work_tree.h"

namespace lode::history {
namespace {

std::optional<std::string> moved(std::string_view path, std::string_view from, std::string_view to) {
  if (!source::is_plain_path(path) || !source::is_within(path, from)) return {};
  path.remove_prefix(from.size());
  return source::join(to, path.substr(path.starts_with('/') ? 1 : 0));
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
  for (std::string_view path : version_control) {
    if (path.ends_with('/')) path.remove_suffix(1);
    if (!path.ends_with("/.git")) continue;
    const std::string folder(source::parent_of(path));
    if (const auto tree = source::work_tree_at(source::join(top, folder)))
      placements.push_back({source::Repository(tree->git_dir), folder, ""});
  }
  std::ranges::sort(placements, std::greater(), &Placement::folder);
  if (const auto repository = source::Repository::at(top)) {
    placements.push_back({*repository, "", ""});
  } else if (const auto tree = source::find_work_tree(top)) {
    placements.push_back(
        {source::Repository(tree->git_dir), "", top.substr(tree->top == "/" ? 1 : tree->top.size() + 1)});
  }
  return placements;
}

}  // namespace lode::history
