#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/sorted_numbers.h"
#include "index/catalog.h"
#include "index/file.h"
#include "index/folder.h"
#include "index/manifest.h"
#include "index/segment.h"

namespace lode::index {

// A file's content, where it is stored.
struct Document {
  const Segment* segment = nullptr;  // null for a file with no content
  uint32_t segment_number = 0;       // in the snapshot
  uint32_t content = 0;
  BlockRange blocks;

  uint64_t size() const { return segment != nullptr ? segment->content(content).size : 0; }
  uint32_t lines() const { return segment != nullptr ? segment->content(content).lines : 0; }
};

// What access control lets someone see: the paths within `shown` that are not within `hidden`.
struct Limits {
  std::vector<std::string> shown, hidden;
};

// An index as it was at one time, less the files hidden from its holder. It never changes, whatever writers
// do. Copies are cheap, and threads may share one. Its calls throw CorruptData.
class Snapshot {
 public:
  // With no files.
  explicit Snapshot(Manifest manifest = {}) : Snapshot(std::move(manifest), nullptr, nullptr, {}) {}
  // The manifest's list of parts is replaced by these.
  Snapshot(Manifest manifest, const std::shared_ptr<const Catalog>& base,
           const std::shared_ptr<const Catalog>& recent, Segments segments);

  // What `folder` holds now, with the parts that `earlier` has mapped already. If that is of another format
  // or table of languages, it has no files and its manifest says why.
  static Snapshot open(const Folder& folder, const Snapshot* earlier = nullptr);

  const Manifest& manifest() const { return state_->manifest; }
  const Segments& segments() const { return state_->segments; }
  const std::shared_ptr<const Catalog>& base() const { return state_->base; }      // or null
  const std::shared_ptr<const Catalog>& recent() const { return state_->recent; }  // or null
  std::vector<const Part*> parts() const;

  // The same, with the tags that `other` has for segments that they share.
  Snapshot with_tags_of(const Snapshot& other) const;

  // Throws if a part has been tampered with since it was mapped. Call it before trusting what was read.
  void check_intact() const;
  bool is_intact() const;
  // False if some part is only in memory.
  bool is_stored() const;

  // The size of every FileSet. Only the members of entries() name anything.
  size_t id_count() const { return visible_->size(); }

  // Each is a subset of the one before.
  const FileSet& entries() const { return *visible_; }
  FileSet findable_files() const;
  FileSet text_files() const;

  // The entries that are `path` or below it; "" is the root.
  FileSet under(std::string_view path) const;
  FileSet under(std::span<const std::string> paths) const;
  std::optional<FileId> find(std::string_view path) const;
  // The first id whose path is not before `path`.
  FileId lower_bound(std::string_view path) const;
  // The first id after all that is in a folder.
  FileId end_of_folder(std::string_view folder) const;

  // Hides all but these.
  void restrict_to(const FileSet& files) { visible_ = std::make_shared<FileSet>(*visible_ & files); }

  // Hides what is beyond the limits. Nothing that its holder is then told may depend on that, not even an
  // order; nor on whether there is any.
  void limit(Limits limits) {
    restrict_to(under(limits.shown) - under(limits.hidden));
    limits_ = std::make_shared<Limits>(std::move(limits));
  }
  const Limits* limits() const { return limits_.get(); }  // or null
  // The same, with nothing hidden.
  Snapshot whole() const { return {manifest(), base(), recent(), segments()}; }

  std::string_view path(FileId id) const;
  File file(FileId id) const;
  source::Stamp stamp(FileId id) const;
  Document document(FileId id) const;
  // All of it, as UTF-8; "" for a file with no content.
  std::string text(FileId id) const;
  // Quicker than file().
  const text::Language& language(FileId id) const;
  bool is_minor(FileId id) const;

  // Calls `visit(i, id)` for each entry that holds `contents[i]` of a segment. They ascend.
  template <typename Visit>
  void each_holder(size_t segment, std::span<const uint32_t> contents, const Visit& visit) const;

  // Where an id's row is.
  struct Place {
    const Catalog* catalog;
    uint32_t row;
  };
  Place place_of(FileId id) const;
  FileId id_of(Place place) const;

 private:
  // Ids number the rows of both catalogs together, the replaced ones too.
  struct State {
    Manifest manifest;
    std::shared_ptr<const Catalog> base, recent;
    Segments segments;
    SortedNumbers places;  // of the recent rows, among the base's
    SortedNumbers recent_ids;
  };

  void insert_under(std::string_view path, FileSet& files) const;
  FileSet without(const Table<uint32_t>& (Catalog::*rows)() const) const;

  std::shared_ptr<const State> state_;
  std::shared_ptr<const FileSet> visible_ = std::make_shared<FileSet>();
  std::shared_ptr<const Limits> limits_;
};

inline FileId Snapshot::id_of(Place place) const {
  if (place.catalog != state_->base.get()) return state_->recent_ids[place.row];
  return place.row + state_->places.count_below(place.row + 1);
}

inline Snapshot::Place Snapshot::place_of(FileId id) const {
  const SortedNumbers& ids = state_->recent_ids;
  const uint32_t before = ids.count_below(id);
  if (before < ids.size() && ids[before] == id) return {recent().get(), before};
  return {base().get(), id - before};
}

template <typename Visit>
void Snapshot::each_holder(size_t segment, std::span<const uint32_t> contents, const Visit& visit) const {
  for (const Catalog* catalog : {base().get(), recent().get()}) {
    if (catalog == nullptr) continue;
    catalog->each_holder(segments()[segment]->id(), contents, [&](size_t i, uint32_t row) {
      if (const FileId id = id_of({catalog, row}); visible_->contains(id)) visit(i, id);
    });
  }
}

}  // namespace lode::index
