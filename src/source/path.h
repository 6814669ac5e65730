// Paths as text: parts joined by '/', with "" for the root of a tree.
#pragma once

#include <string>
#include <string_view>

#include "text/cutting.h"

namespace lode::source {

using text::take_until;

inline std::string_view base_name(std::string_view path) { return path.substr(path.rfind('/') + 1); }

// "a" for "a/b", and "" for "a".
inline std::string_view parent_of(std::string_view path) {
  const size_t slash = path.rfind('/');
  return path.substr(0, slash == path.npos ? 0 : slash);
}

inline std::string join(std::string_view folder, std::string_view name) {
  std::string path(folder);
  if (!path.empty() && !path.ends_with('/') && !name.empty()) path += '/';
  return path += name;
}

// Whether `path` is `folder`, or below it.
inline bool is_within(std::string_view path, std::string_view folder) {
  return folder.empty() ||
         (path.starts_with(folder) && (path.size() == folder.size() || path[folder.size()] == '/'));
}

}  // namespace lode::source
