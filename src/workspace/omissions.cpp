#include "workspace/omissions.h"

#include "source/path.h"

namespace lode::workspace {

bool Omissions::has(std::string_view path, bool is_folder) {
  constexpr size_t kLongestPath = 4096;  // as in Linux
  const index::Snapshot& snapshot = snapshot_;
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
  const size_t end = snapshot.end_of_folder(path);
  if (const size_t first = snapshot.entries().next(snapshot.lower_bound(std::string(path) + '/'), end);
      first < end) {
    if (snapshot.file(first).kind != index::FileKind::Ignored) return false;
    is_folder = true;
  }

  const index::Mount* mount = layout().mount_of(path);
  const std::scoped_lock guard(mutex_);
  if (!judge_)
    judge_ = layout().judge_of(mount, [this](const std::string& file) { return read_rules(file); });
  return !judge_(mount != nullptr ? index::after_first_part(path) : path, is_folder).empty();
}

// A .ignore file counts even if it is hidden, or is itself ignored.
std::string Omissions::read_rules(const std::string& path) {
  if (!whole_) whole_ = snapshot_.whole();
  const auto file = whole_->find(path);
  if (!file) return "";
  if (whole_->file(*file).kind != index::FileKind::Ignored) return whole_->text(*file);
  try {
    return read_all(layout().open(path).get(), path);
  } catch (const SystemError&) {
    return "";  // a copy of the index may lack its source
  }
}

}  // namespace lode::workspace
