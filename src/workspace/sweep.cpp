#include <algorithm>
#include <map>
#include <set>

#include "source/path.h"
#include "workspace/refresh.h"

namespace lode::workspace {
namespace {

using index::FileKind;
using index::Mount;
using source::EntryKind;

FileKind kind_of(const source::Entry& entry) {
  switch (entry.kind) {
    case EntryKind::File:
      return FileKind::Text;
    case EntryKind::Link:
      return FileKind::Link;
    case EntryKind::Special:
      return FileKind::Special;
    case EntryKind::Unreadable:
      return FileKind::Unreadable;
    case EntryKind::VersionControl:
      return FileKind::VersionControl;
    case EntryKind::Ignored:
      break;
  }
  return FileKind::Ignored;
}

bool is_unchanged(const index::File& file, const source::Stamp& stamp, const source::Entry& entry) {
  if (entry.kind != EntryKind::File) return file.kind == kind_of(entry) && file.note == entry.note;
  const bool is_blob = !entry.note.empty();
  return is_findable(file.kind) && !file.is_unsettled &&
         (is_blob ? is_same_blob(stamp, entry.stamp) : stamp == entry.stamp);
}

// Holds the files at `paths` within a mount against those that the snapshot has there.
void compare(const index::Snapshot& snapshot, const index::FileSet& known, const Layout& layout,
             const Mount* mount, const std::vector<std::string>& paths, index::Changes& changes) {
  auto next = known.begin();
  layout.walk(mount, paths, [&](const source::Entry& entry) {
    for (; next != known.end(); ++next) {
      const index::File file = snapshot.file(*next);
      const int order = file.path.compare(entry.path);
      if (order > 0) break;
      if (order == 0 && is_unchanged(file, snapshot.stamp(*next), entry)) {
        ++next;
        return;
      }
      changes.erased.push_back(*next);
    }
    changes.put.push_back({entry.path, entry.note, {.kind = kind_of(entry)}, entry.stamp});
  });
  for (; next != known.end(); ++next) changes.erased.push_back(*next);
}

// The names of the mounts that have come, gone or changed.
std::vector<std::string> changed_names(std::span<const Mount> before, std::span<const Mount> after) {
  std::vector<std::string> names;
  for (const auto& [these, those] : {std::pair(before, after), std::pair(after, before)}) {
    for (const Mount& mount : these) {
      const Mount* other = index::mount_of(those, mount.name);
      if (other == nullptr || *other != mount) names.push_back(mount.name);
    }
  }
  return names;
}

// The top-level names at or below which the changes show that a .ignore file has changed.
std::set<std::string, std::less<>> with_new_rules(const index::Snapshot& snapshot,
                                                  const index::Changes& changes) {
  std::set<std::string, std::less<>> names;
  const auto note = [&](const index::File& file) {
    if (source::base_name(file.path) == ".ignore" || file.note.ends_with(".ignore"))
      names.emplace(index::first_part(file.path));
  };
  for (const index::Record& record : changes.put) note(record.file());
  for (const index::FileId id : changes.erased) note(snapshot.file(id));
  return names;
}

}  // namespace

index::Changes sweep(const index::Snapshot& snapshot, const Layout& layout, std::vector<std::string> paths) {
  index::Changes changes;
  const index::Manifest& manifest = snapshot.manifest();
  const std::vector<std::string> changed = changed_names(manifest.mounts, layout.mounts);
  if (!changed.empty()) changes.mounts.emplace(layout.mounts.begin(), layout.mounts.end());
  for (const std::string& name : changed) {
    paths.push_back(name);
    for (const Mount* mount : {index::mount_of(manifest.mounts, name), layout.mount_of(name)}) {
      if (mount != nullptr && !layout.place_in_root(*mount).empty())
        paths.push_back(layout.place_in_root(*mount));
    }
  }
  if (paths.empty()) return changes;

  std::map<const Mount*, std::vector<std::string>> within;
  for (const std::string& path : paths) {
    const Mount* mount = layout.mount_of(path);
    within[mount].emplace_back(mount != nullptr ? index::after_first_part(path) : path);
    if (!path.empty()) continue;
    for (const Mount& each : layout.mounts) within[&each].emplace_back();
  }

  const index::FileSet known = snapshot.under(paths);
  index::FileSet in_root = known;
  std::set<const Mount*> unwalked;  // commits
  for (const Mount& mount : layout.mounts) {
    if (!mount.commit.empty()) unwalked.insert(&mount);
  }
  for (auto& [mount, inside] : within) {
    if (mount == nullptr) continue;
    const index::FileSet whole = snapshot.under(mount->name);
    in_root -= whole;
    // A commit never changes, unless it could not be read.
    const bool is_commit = !mount->commit.empty();
    if (is_commit && std::ranges::count(changed, mount->name) == 0 &&
        manifest.recipe.rules == layout.recipe.rules && !snapshot.find(mount->name + '/'))
      continue;
    const bool is_whole = is_commit || std::ranges::count(inside, "") > 0;
    if (is_whole) inside = {""};
    unwalked.erase(mount);
    compare(snapshot, is_whole ? whole : known & whole, layout, mount, inside, changes);
  }
  if (within.contains(nullptr)) compare(snapshot, in_root, layout, nullptr, within[nullptr], changes);
  if (!unwalked.empty()) {
    const auto names = with_new_rules(snapshot, changes);
    for (const Mount* mount : unwalked) {
      if (names.contains(".ignore") || names.contains(mount->project))
        compare(snapshot, snapshot.under(mount->name), layout, mount, {""}, changes);
    }
  }
  if (!layout.mounts.empty()) std::ranges::sort(changes.put, {}, &index::Record::path);
  return changes;
}

}  // namespace lode::workspace
