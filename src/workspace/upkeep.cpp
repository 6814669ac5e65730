#include "workspace/upkeep.h"

#include <fcntl.h>
#include <unistd.h>

#include "base/file.h"

namespace lode::workspace {
namespace {

using index::PartKind;

std::string guard_of(const index::Folder& folder) { return folder.path() + "/guarded"; }

std::shared_ptr<const index::Segment> open_verified(const index::Folder& folder, index::PartId id,
                                                    bool with_tags) {
  try {
    const auto part = folder.open(PartKind::Segment, id);
    const auto tags = with_tags ? folder.open(PartKind::Tags, id) : nullptr;
    if (!part) return nullptr;
    if (tags) tags->verify();
    part->verify();
    return std::make_shared<index::Segment>(part, tags);
  } catch (const CorruptData&) {
    if (!with_tags) return nullptr;
    folder.remove(PartKind::Tags, id);
    return open_verified(folder, id, false);
  }
}

}  // namespace

void commit(const index::Folder& folder, const index::Snapshot& snapshot) {
  folder.commit(snapshot.manifest());
  folder.sweep(snapshot.manifest());
}

void tidy(const index::Folder& folder) noexcept {
  try {
    folder.sweep(folder.exists() ? folder.read_manifest() : index::Manifest());
  } catch (const std::exception&) {
    return;  // the next commit will
  }
}

void mark_guarded(const index::Folder& folder, bool guarded) {
  if (!folder.is_stored() || guarded == is_guarded(folder)) return;
  if (guarded) {
    folder.create_folder();
    open_file(guard_of(folder), O_WRONLY | O_CREAT);
  } else if (::unlink(guard_of(folder).c_str()) != 0) {
    throw SystemError(guard_of(folder));
  }
}

bool is_guarded(const index::Folder& folder) {
  return folder.is_stored() && ::access(guard_of(folder).c_str(), F_OK) == 0;
}

index::Snapshot merge_all(const index::Folder& folder, index::Snapshot snapshot, index::MergeEffort effort,
                          index::Progress& progress) {
  const Descriptor tags_lock = folder.lock(index::Folder::Lock::Tags, false);
  while (auto merged = index::merge(folder, snapshot, effort, static_cast<bool>(tags_lock), progress)) {
    snapshot = std::move(*merged);
    commit(folder, snapshot);
    if (effort == index::MergeEffort::Brief) break;
  }
  return snapshot;
}

index::Segments salvage(const index::Folder& folder) {
  index::Segments segments;
  for (const index::PartId id : folder.list(PartKind::Segment)) {
    if (auto segment = open_verified(folder, id, true)) segments.push_back(std::move(segment));
  }
  return segments;
}

}  // namespace lode::workspace
