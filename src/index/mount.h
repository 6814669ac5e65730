#pragma once

#include <algorithm>
#include <span>
#include <string>
#include <string_view>

namespace lode::index {

// A top-level folder of an index with projects, whose files come from elsewhere than the root.
struct Mount {
  std::string name;  // the project's own, or "PROJECT@BRANCH" with `~` for `/`
  std::string project;
  std::string branch;      // "" for a folder
  std::string source;      // a folder; or, with a commit, a repository. If relative, in the index's folder
  std::string commit;      // "" for a folder
  bool is_listed = false;  // the settings say where its project is
  std::string submodules;  // with a commit, Repository::submodules_stamp()

  bool operator==(const Mount&) const = default;
};

inline std::string_view first_part(std::string_view path) { return path.substr(0, path.find('/')); }
inline std::string_view after_first_part(std::string_view path) {
  return path.substr(std::min(path.size(), first_part(path).size() + 1));
}

// The one that holds `path`, or null. They are sorted by name.
inline const Mount* mount_of(std::span<const Mount> mounts, std::string_view path) {
  const auto found = std::ranges::lower_bound(mounts, first_part(path), std::less(), &Mount::name);
  return found != mounts.end() && found->name == first_part(path) ? &*found : nullptr;
}

}  // namespace lode::index
