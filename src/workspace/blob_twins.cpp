#include "workspace/blob_twins.h"

#include <ranges>

#include "source/path.h"

namespace lode::workspace {

bool BlobTwins::offer(index::Record& record) {
  const index::Mount* mount = layout_.mount_of(record.path);
  if (mount == nullptr || mount->commit.empty()) return false;
  const std::string_view inside = index::after_first_part(record.path);
  for (auto [first, end] = firsts_.equal_range(record.stamp.inode); first != end; ++first) {
    const index::Record& twin = *first->second;
    if (is_same_blob(twin.stamp, record.stamp) && index::after_first_part(twin.path) == inside &&
        layout_.mount_of(twin.path)->project == mount->project) {
      waiting_.emplace_back(&record, &twin);
      return true;
    }
  }
  firsts_.emplace(record.stamp.inode, &record);

  if (std::exchange(mount_, mount) != mount) {
    siblings_.clear();
    for (const index::Mount& other : snapshot_.manifest().mounts | std::views::reverse) {
      if (other.project == mount->project && !other.commit.empty()) siblings_.push_back(&other);
    }
  }
  for (const index::Mount* sibling : siblings_) {
    const auto id = snapshot_.find(source::join(sibling->name, inside));
    if (!id || !is_same_blob(snapshot_.stamp(*id), record.stamp)) continue;
    const index::File twin = snapshot_.file(*id);
    if (!is_findable(twin.kind)) continue;
    record.facts = twin;
    record.note = twin.note;
    return true;
  }
  return false;
}

void BlobTwins::finish() {
  for (const auto& [record, twin] : waiting_) {
    record->facts = twin->facts;
    record->note = twin->note;
  }
}

}  // namespace lode::workspace
