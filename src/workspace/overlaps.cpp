#include "workspace/overlaps.h"

#include <algorithm>
#include <filesystem>
#include <map>

#include "source/git_url.h"
#include "source/path.h"
#include "workspace/settings.h"

namespace lode::workspace {
namespace {

// A folder of the index, "" for its root.
struct Showing {
  std::string_view folder;
  bool has_own_list;
};

using Showings = std::multimap<std::string, Showing, std::less<>>;  // by where they are on disk

std::string resolved(const std::string& path) {
  std::error_code error;
  std::string real = std::filesystem::canonical(path, error);
  return error ? std::string(std::filesystem::path(path).lexically_normal()) : real;
}

bool has_password(const std::string& url) {
  return !url.starts_with("ssh:") && source::public_url(url) != url;
}

// "" for a mirror.
std::string location_of(const index::Manifest& manifest, const std::string& name,
                        const ProjectSettings& project) {
  if (!project.url.empty()) return "";
  if (const index::Mount* mount = index::mount_of(manifest.mounts, name)) return mount->source;
  return project.path.empty() ? source::join(manifest.recipe.root, name) : resolved(project.path);
}

Showings showings_of(const Settings& settings, const index::Manifest& manifest) {
  Showings showings{{manifest.recipe.root, {"", false}}};
  const auto add = [&](const std::string& project, std::string_view folder, const std::string& otherwise) {
    const auto found = settings.projects.find(project);
    if (found == settings.projects.end()) return void(showings.emplace(otherwise, Showing{folder, false}));
    showings.emplace(location_of(manifest, project, found->second),
                     Showing{folder, found->second.allow.has_value()});
  };
  for (const index::Mount& mount : manifest.mounts) add(mount.project, mount.name, mount.source);
  return showings;
}

// A project that has a list of its own keeps to that, unless it holds more than `location` does.
void add_paths_of(const std::string& location, const Showings& showings, std::vector<std::string>& paths) {
  if (!location.starts_with('/')) return;
  for (std::string_view above = location; above != "/";) {
    const std::string_view parent = source::parent_of(above);
    above = parent.empty() ? "/" : parent;
    for (auto [outer, end] = showings.equal_range(above); outer != end; ++outer)
      paths.push_back(source::join(outer->second.folder, location.substr(parent.size() + 1)));
  }
  for (auto inner = showings.lower_bound(location);
       inner != showings.end() && inner->first.starts_with(location); ++inner) {
    if (source::is_within(inner->first, location) && !inner->second.has_own_list)
      paths.emplace_back(inner->second.folder);
  }
}

}  // namespace

std::vector<std::string> guarded_paths(const Viewer& viewer, const index::Manifest& manifest) {
  const Settings& settings = viewer.settings();
  std::vector<std::string> locations, paths;
  bool holds_password = false;
  for (const auto& [name, project] : settings.projects) {
    holds_password |= has_password(project.url) || std::ranges::any_of(project.submodules, has_password);
    if (project.allow && !viewer.may_read(name)) locations.push_back(location_of(manifest, name, project));
  }
  if (holds_password) locations.push_back(resolved(settings.path));
  if (locations.empty()) return paths;
  const Showings showings = showings_of(settings, manifest);
  for (const std::string& location : locations) add_paths_of(location, showings, paths);
  // The root of listed projects is their settings file, which holds no files.
  if (manifest.recipe.projects == index::Recipe::Projects::Listed) std::erase(paths, "");
  return paths;
}

}  // namespace lode::workspace
