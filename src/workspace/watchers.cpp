#include "workspace/watchers.h"

#include "source/path.h"

namespace lode::workspace {

Watchers::Watchers(const Layout& layout) {
  if (layout.recipe.projects != index::Recipe::Projects::Listed)
    root_ = std::make_shared<source::Watcher>(layout.recipe.root, layout.rules_of(nullptr));
}

std::vector<std::string> Watchers::catch_up(const Layout& layout) {
  std::vector<std::string> paths = root_ ? root_->catch_up() : std::vector<std::string>();
  std::erase_if(mounted_, [&](const auto& watched) {
    const index::Mount* mount = layout.mount_of(watched.first);
    return mount == nullptr || mount->source != watched.second.source;
  });
  for (const index::Mount& mount : layout.mounts) {
    if (!mount.commit.empty()) continue;
    Mounted& watched = mounted_[mount.name];
    if (!watched.watcher)
      watched = {mount.source, std::make_unique<source::Watcher>(mount.source, layout.rules_of(&mount))};
    for (const std::string& path : watched.watcher->catch_up())
      paths.push_back(source::join(mount.name, path));
  }
  return paths;
}

}  // namespace lode::workspace
