#include "browse/view.h"

#include <fmt/core.h>

#include "index/tagging.h"

namespace lode::browse {

std::string_view trim_path(std::string_view path) {
  if (path == "." || path.starts_with("./")) path.remove_prefix(1);
  while (path.starts_with('/')) path.remove_prefix(1);
  while (path.ends_with('/')) path.remove_suffix(1);
  return path;
}

void View::require_definitions() const {
  if (!has_waited_for_definitions && !index::has_all_tags(snapshot)) throw DefinitionsWanted();
}

index::FileId View::file(std::string_view path) const {
  const std::optional<index::FileId> found = snapshot.find(trim_path(path));
  if (!found || !is_findable(snapshot.file(*found).kind))
    throw NotFound(fmt::format("there is no file '{}' in the index", path));
  return *found;
}

index::FileId View::text_file(std::string_view path) const {
  const index::FileId found = file(path);
  if (!has_content(snapshot.file(found).kind)) throw Error(fmt::format("'{}' is not text", path));
  return found;
}

index::FileSet View::files_under(std::string_view path) const {
  index::FileSet files = snapshot.findable_files();
  if (trim_path(path).empty()) return files;
  files &= snapshot.under(trim_path(path));
  if (!files.any()) throw NotFound(fmt::format("there is no file or folder '{}' in the index", path));
  return files;
}

}  // namespace lode::browse
