#include "browse/omissions.h"

#include "browse/files.h"
#include "source/path.h"

namespace lode::browse {

bool Omissions::has(std::string_view path, bool is_folder) {
  constexpr size_t kLongestPath = 4096;  // as in Linux
  const index::Snapshot& snapshot = view_.snapshot;
  if (path.empty()) return false;
  if (path.size() > kLongestPath) return true;
  if (const auto file = snapshot.find(path)) return snapshot.file(*file).kind == index::FileKind::Ignored;
  for (std::string_view folder = path; !folder.empty(); folder = source::parent_of(folder)) {
    if (snapshot.find(std::string(folder) + '/')) return true;
    if (const auto file = snapshot.find(folder);
        file && snapshot.file(*file).kind == index::FileKind::Ignored)
      return true;
  }
  // A commit has an entry for each file of a folder that is left out.
  const size_t end = end_of_folder(snapshot, path);
  if (const size_t first = snapshot.entries().next(snapshot.lower_bound(std::string(path) + '/'), end);
      first < end) {
    if (snapshot.file(first).kind != index::FileKind::Ignored) return false;
    is_folder = true;
  }

  const index::Manifest& manifest = snapshot.manifest();
  const workspace::Layout layout{manifest.recipe, manifest.mounts, view_.workspace.folder()};
  const index::Mount* mount = layout.mount_of(path);
  if (!rules_) {
    rules_.emplace(layout.rules_of(mount), [this, mount](const std::string& inside) {
      const auto file = view_.snapshot.find(mount != nullptr ? source::join(mount->name, inside) : inside);
      return file ? whole_text(view_, *file) : "";
    });
  }
  return !rules_->why_left_out(mount != nullptr ? index::after_first_part(path) : path, is_folder).empty();
}

}  // namespace lode::browse
