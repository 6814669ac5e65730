#include <algorithm>
#include <map>
#include <set>

#include "source/listings.h"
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

// Holds the files at `paths` within a mount against those that the snapshot has there. Returns the
// new and changed ones.
index::Records compare(const index::Snapshot& snapshot, const index::FileSet& known, const Layout& layout,
                       const Mount* mount, const std::vector<std::string>& paths, source::Listings* listings,
                       std::vector<index::FileId>& erased) {
  index::Records put;
  auto next = known.begin();
  layout.walk(
      mount, paths,
      [&](const source::Entry& entry) {
        for (; next != known.end(); ++next) {
          const index::File file = snapshot.file(*next);
          const int order = file.path.compare(entry.path);
          if (order > 0) break;
          if (order == 0 && is_unchanged(file, snapshot.stamp(*next), entry)) {
            ++next;
            return;
          }
          erased.push_back(*next);
        }
        put.push_back(
            {entry.path, entry.note, {.kind = kind_of(entry)}, entry.stamp, entry.kind == EntryKind::File});
      },
      listings);
  for (; next != known.end(); ++next) erased.push_back(*next);
  return put;
}

// The root's records, with each mount's where its folder falls among them.
index::Records splice(index::Records in_root, std::map<std::string, index::Records> mounted) {
  if (mounted.empty()) return in_root;
  index::Records all;
  auto next = mounted.begin();
  in_root.each([&](const index::Record& record) {
    for (; next != mounted.end() && next->first < record.path; ++next) all.append(std::move(next->second));
    all.push_back(record);
  });
  for (; next != mounted.end(); ++next) all.append(std::move(next->second));
  return all;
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
  changes.put.each([&](const index::Record& record) { note(record.file()); });
  for (const index::FileId id : changes.erased) note(snapshot.file(id));
  return names;
}

// Reading them all costs as much as listing a sixtieth of the files.
std::unique_ptr<source::Listings> load_listings(const index::Folder& folder, size_t wanted, size_t all) {
  if (!folder.is_stored() || wanted < all / 32) return nullptr;
  try {
    return std::make_unique<source::Listings>(folder.read_listings());
  } catch (const SystemError&) {
    return nullptr;
  }
}

void save_listings(const index::Folder& folder, const source::Listings& listings) {
  try {
    if (listings.is_worth_saving()) folder.write_listings(listings.save());
  } catch (const SystemError&) {
    return;  // later sweeps will only be slower
  }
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
  const auto listings = load_listings(layout.index, known.count(), snapshot.id_count());
  std::map<std::string, index::Records> mounted;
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
    mounted[mount->name + '/'] = compare(snapshot, is_whole ? whole : known & whole, layout, mount, inside,
                                         listings.get(), changes.erased);
  }
  if (within.contains(nullptr))
    changes.put =
        compare(snapshot, in_root, layout, nullptr, within[nullptr], listings.get(), changes.erased);
  if (listings && std::ranges::count(paths, "") > 0) save_listings(layout.index, *listings);
  changes.put = splice(std::move(changes.put), std::move(mounted));
  if (unwalked.empty()) return changes;

  const auto names = with_new_rules(snapshot, changes);
  std::map<std::string, index::Records> judged_again;
  for (const Mount* mount : unwalked) {
    if (names.contains(".ignore") || names.contains(mount->project))
      judged_again[mount->name + '/'] =
          compare(snapshot, snapshot.under(mount->name), layout, mount, {""}, nullptr, changes.erased);
  }
  changes.put = splice(std::move(changes.put), std::move(judged_again));
  return changes;
}

}  // namespace lode::workspace
