#include "workspace/locator.h"

#include <cstdlib>
#include <filesystem>

#include "source/path.h"
#include "source/work_tree.h"
#include "workspace/layout.h"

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
      has_own_config_(!config.empty()),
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

std::optional<Place> Locator::despite_rules(const std::string& path) {
  const std::string real = source::real_path(path);
  const std::string& here = current_root_ ? *current_root_ : current_folder_;
  const auto root = is_inside(real, here) ? here : root_of(real, true);
  if (!root) return std::nullopt;
  std::string below = from_root(real, *root);
  index::Recipe recipe{.root = *root, .rules = {.no_ignore = !std::filesystem::is_directory(real)}};
  for (std::string_view kept = below; !kept.empty(); kept = source::parent_of(kept))
    recipe.rules.excludes.push_back('!' + pattern_for(kept));
  return Place{std::make_shared<Workspace>(std::move(recipe), index::Folder(), settings_, notify_),
               std::move(below)};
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

std::shared_ptr<Workspace> Locator::listed() {
  if (!has_own_config_ || !settings_->lists_projects()) return nullptr;
  // The file itself may be a link that each new version of the settings changes.
  const std::filesystem::path file = settings_->path;
  const std::string root = source::join(source::real_path(file.parent_path()), file.filename().native());
  const index::Recipe recipe{.root = root, .projects = index::Recipe::Projects::Listed};
  return std::make_shared<Workspace>(recipe, store_.folder_of(root), settings_, notify_);
}

std::shared_ptr<Workspace> Locator::copied_to(const std::string& folder) {
  if (!std::filesystem::is_directory(source::real_path(folder))) throw SystemError(folder, ENOTDIR);
  index::Folder copy(std::filesystem::absolute(folder));  // which may be a link that is changed later
  if (const auto inside = Store(folder).folders(); !copy.exists() && !inside.empty()) {
    if (inside.size() > 1) throw Error(folder + " holds several indexes: name the folder of one");
    copy = inside[0];
  }
  index::Recipe recipe = copy.read_recipe().value_or(index::Recipe{copy.path()});
  return std::make_shared<Workspace>(std::move(recipe), copy, settings_, notify_, Workspace::Mode::ReadOnly);
}

bool covers(const index::Snapshot& snapshot, const std::string& path) {
  if (path.empty()) return true;
  if (const auto file = snapshot.find(path)) return is_findable(snapshot.file(*file).kind);
  return !snapshot.find(path + '/') && snapshot.under(path).any();
}

void keep_to_root(index::Snapshot& snapshot) {
  for (const index::Mount& mount : snapshot.manifest().mounts) {
    if (mount.is_listed || !mount.commit.empty())
      snapshot.restrict_to(snapshot.entries() - snapshot.under(mount.name));
  }
}

}  // namespace lode::workspace
