#include "workspace/blob_twins.h"

#include <ranges>

#include "base/bytes.h"
#include "source/path.h"

namespace lode::workspace {

// Equal for twins; empty for a file that is not in a commit.
std::string BlobTwins::key_of(const index::Record& record) const {
  const index::Mount* mount = layout_.mount_of(record.path);
  if (mount == nullptr || mount->commit.empty()) return "";
  std::string key = source::join(mount->project, index::after_first_part(record.path));
  put_fixed(key, record.stamp.changed);
  put_fixed(key, record.stamp.inode);
  return key;
}

bool BlobTwins::offer(index::Record& record) {
  std::string key = key_of(record);
  if (key.empty()) return false;
  if (!firsts_.try_emplace(std::move(key)).second) return true;

  const index::Mount* mount = layout_.mount_of(record.path);
  const std::string_view inside = index::after_first_part(record.path);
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

void BlobTwins::finish(index::Records& records) {
  if (firsts_.empty()) return;
  records.edit([&](index::Record& record) {
    const auto found = firsts_.find(key_of(record));
    if (found == firsts_.end() || record.facts.kind == index::FileKind::Link) return true;
    std::optional<index::Record>& first = found->second;
    if (!first) first = {.note = record.note, .facts = record.facts};
    record.facts = first->facts;
    record.note = first->note;
    return true;
  });
}

}  // namespace lode::workspace
