#include "workspace/locator.h"

#include <cstdlib>
#include <filesystem>

#include "source/path.h"
#include "source/work_tree.h"

namespace lode::workspace {
namespace {

bool is_inside(std::string_view path, std::string_view root) {
  return root == "/" || source::is_within(path, root);
}

std::string from_root(std::string_view path, std::string_view root) {
  return std::string(path.substr(std::min(path.size(), root == "/" ? 1 : root.size() + 1)));
}

std::string folder_above(std::string_view path) {
  const std::string_view parent = source::parent_of(path);
  return parent.empty() ? "/" : std::string(parent);
}

bool is_home(const std::string& folder) {
  const char* home = std::getenv("HOME");
  std::error_code ignored;
  return home != nullptr && std::filesystem::equivalent(folder, home, ignored);
}

}  // namespace

Locator::Locator(const std::string& store, const std::string& config, Workspace::Notify notify)
    : store_(store),
      settings_(std::make_shared<Settings>(load_settings(config))),
      notify_(std::move(notify)),
      current_folder_(source::real_path(".")),
      current_root_(root_of(current_folder_, true)) {}

std::optional<std::string> Locator::root_of(std::string folder, bool may_be_new) const {
  for (;; folder = folder_above(folder)) {
    if (store_.folder_of(folder).exists()) return folder;
    if (folder == "/") return std::nullopt;
    if (may_be_new && !store_.path().empty() && source::work_tree_at(folder) && !is_home(folder))
      return folder;
  }
}

std::optional<Place> Locator::indexed(const std::string& path) {
  const std::string real = source::real_path(path);
  const auto root = current_root_ && is_inside(real, *current_root_) ? current_root_ : root_of(real, false);
  if (!root) return std::nullopt;
  return Place{rooted_at(*root), from_root(real, *root)};
}

std::optional<Place> Locator::unindexed(const std::string& path) {
  const std::string real = source::real_path(path);
  if (current_root_ || !is_inside(real, current_folder_)) return std::nullopt;
  if (!unindexed_) unindexed_ = direct(".").workspace;
  return Place{unindexed_, from_root(real, current_folder_)};
}

Place Locator::direct(const std::string& path) {
  const std::string real = source::real_path(path);
  const bool is_folder = std::filesystem::is_directory(real);
  index::Recipe recipe{.root = is_folder ? real : folder_above(real), .rules = {.no_ignore = !is_folder}};
  std::string below = from_root(real, recipe.root);
  return {std::make_shared<Workspace>(std::move(recipe), index::Folder(), settings_, notify_),
          std::move(below)};
}

std::shared_ptr<Workspace> Locator::rooted_at(const std::string& folder) {
  const std::string root = source::real_path(folder);
  if (!std::filesystem::is_directory(root)) throw SystemError(folder, ENOTDIR);
  std::shared_ptr<Workspace>& workspace = workspaces_[root];
  if (!workspace)
    workspace = std::make_shared<Workspace>(index::Recipe{root}, store_.folder_of(root), settings_, notify_);
  return workspace;
}

bool covers(const index::Snapshot& snapshot, const std::string& path) {
  if (path.empty()) return true;
  if (const auto file = snapshot.find(path)) return is_findable(snapshot.file(*file).kind);
  return !snapshot.find(path + '/') && snapshot.under(path).any();
}

}  // namespace lode::workspace
