#include "index/update.h"

namespace lode::index {
namespace {

// The recent catalog is rewritten by every update. Once it is this share of the base, the two are joined.
constexpr size_t kBaseToRecent = 16;

// Calls `add(file, stamp)` for the old files and the new ones together, in the order of their paths.
template <typename Add>
void interleave(const Snapshot& before, const FileSet& kept, const Records& put, const Add& add) {
  auto next = kept.begin();
  put.each([&](const Record& record) {
    for (; next != kept.end() && before.path(*next) <= record.path; ++next)
      add(before.file(*next), before.stamp(*next));
    add(record.file(), record.stamp);
  });
  for (; next != kept.end(); ++next) add(before.file(*next), before.stamp(*next));
}

}  // namespace

Snapshot apply(const Folder& folder, const Snapshot& before, const Changes& changes) {
  FileSet kept = before.entries();
  for (const FileId id : changes.erased) kept.erase(id);
  FileSet in_recent(before.id_count());
  for (uint32_t row = 0; before.recent() && row < before.recent()->size(); ++row) {
    in_recent.insert(before.id_of({before.recent().get(), row}));
  }
  const FileSet replaced = FileSet(before.id_count(), true) - kept - in_recent;
  const size_t recent_size = in_recent.count() + replaced.count() + changes.put.size();

  std::shared_ptr<const Catalog> base = before.base();
  std::shared_ptr<const Catalog> recent;
  const bool joins = !base || recent_size * kBaseToRecent > base->size();
  CatalogWriter writer(folder.create(PartKind::Catalog),
                       joins ? kept.count() + changes.put.size() : recent_size);
  if (joins) {
    interleave(before, kept, changes.put,
               [&](const File& file, const auto& stamp) { writer.add(file, stamp); });
    base = writer.finish();
  } else {
    std::vector<uint32_t> places;
    interleave(before, kept & in_recent, changes.put, [&](const File& file, const auto& stamp) {
      writer.add(file, stamp);
      places.push_back(base->lower_bound(file.path));
    });
    std::vector<uint32_t> rows;
    for (const FileId id : replaced) rows.push_back(before.place_of(id).row);
    recent = writer.finish(places, rows);
  }

  Manifest manifest = before.manifest();
  if (changes.mounts) manifest.mounts = *changes.mounts;
  if (!changes.only_moves) manifest.updated = source::time_now();
  Segments segments = before.segments();
  segments.insert(segments.end(), changes.segments.begin(), changes.segments.end());
  const Snapshot after(manifest, base, recent, segments);
  Segments held;
  for (size_t i = 0; i < segments.size(); ++i) {
    if (live_contents(after, i).any()) held.push_back(segments[i]);
  }
  return {std::move(manifest), base, recent, std::move(held)};
}

Bitset live_contents(const Snapshot& snapshot, size_t segment) {
  Bitset live(snapshot.segments()[segment]->content_count());
  snapshot.each_holder(segment, Bitset(live.size(), true).members(),
                       [&](size_t content, FileId) { live.insert(content); });
  return live;
}

}  // namespace lode::index
