#include "index/snapshot.h"

#include <fmt/core.h>

#include "index/passage.h"

namespace lode::index {
namespace {

// Opens the parts that a manifest names, or takes them from an earlier snapshot.
class PartLoader {
 public:
  PartLoader(const Folder& folder, const Snapshot* earlier) : folder_(folder), earlier_(earlier) {}

  std::shared_ptr<const Catalog> catalog(PartId id) const {
    if (id == 0) return nullptr;
    if (earlier_ != nullptr) {
      for (const auto& known : {earlier_->base(), earlier_->recent()}) {
        if (known && is_usable(known->part(), id)) return known;
      }
    }
    return std::make_shared<Catalog>(open(PartKind::Catalog, id));
  }

  std::shared_ptr<const Segment> segment(PartId id) const {
    if (earlier_ != nullptr) {
      for (const auto& known : earlier_->segments()) {
        if (!is_usable(known->part(), id)) continue;
        if (is_usable(known->tags(), id)) return known;
        return std::make_shared<Segment>(known->part(), folder_.open(PartKind::Tags, id));
      }
    }
    return std::make_shared<Segment>(open(PartKind::Segment, id), folder_.open(PartKind::Tags, id));
  }

 private:
  static bool is_usable(const std::shared_ptr<const Part>& part, PartId id) {
    return part && part->id() == id && part->is_intact();
  }

  std::shared_ptr<const Part> open(PartKind kind, PartId id) const {
    if (auto part = folder_.open(kind, id)) return part;
    throw CorruptData(fmt::format("{} is damaged: its part {:016x} is missing", folder_.path(), id));
  }

  const Folder& folder_;
  const Snapshot* earlier_;
};

}  // namespace

Snapshot::Snapshot(Manifest manifest, const std::shared_ptr<const Catalog>& base,
                   const std::shared_ptr<const Catalog>& recent, Segments segments) {
  manifest.base = base ? base->part()->id() : 0;
  manifest.recent = recent ? recent->part()->id() : 0;
  manifest.segments.clear();
  for (const auto& segment : segments) manifest.segments.push_back(segment->id());
  const auto state = std::make_shared<State>(State{std::move(manifest), base, recent, std::move(segments)});
  state_ = state;
  const uint32_t base_size = base ? base->size() : 0;
  const auto visible = std::make_shared<FileSet>(base_size + (recent ? recent->size() : 0), true);
  visible_ = visible;
  if (!recent) return;

  std::vector<uint32_t> places = recent->places().all();
  if (places.size() != recent->size() || !std::ranges::is_sorted(places) ||
      (recent->size() > 0 && places.back() > base_size)) {
    recent->part()->fail("its rows are out of place");
  }
  state->places = SortedNumbers(places);
  for (uint32_t row = 0; row < recent->size(); ++row) places[row] += row;
  state->recent_ids = SortedNumbers(std::move(places));
  for (const uint32_t row : recent->replaced().all()) {
    if (row >= base_size) recent->part()->fail("it replaces a row that is not there");
    visible->erase(id_of({base.get(), row}));
  }
}

Snapshot Snapshot::open(const Folder& folder, const Snapshot* earlier) {
  const PartLoader loader(folder, earlier);
  for (Manifest manifest = folder.read_manifest();;) {
    if (manifest.version != kFormatVersion || manifest.languages != text::language_table_digest()) {
      return Snapshot(std::move(manifest));
    }
    try {
      Segments segments;
      for (const PartId id : manifest.segments) segments.push_back(loader.segment(id));
      return {manifest, loader.catalog(manifest.base), loader.catalog(manifest.recent), std::move(segments)};
    } catch (const CorruptData&) {
      // A writer may have replaced the manifest meanwhile, and removed a part.
      Manifest newer = folder.read_manifest();
      if (newer == manifest) throw;
      manifest = std::move(newer);
    }
  }
}

std::vector<const Part*> Snapshot::parts() const {
  std::vector<const Part*> parts;
  if (base()) parts.push_back(base()->part().get());
  if (recent()) parts.push_back(recent()->part().get());
  for (const auto& segment : segments()) {
    parts.push_back(segment->part().get());
    if (segment->tags()) parts.push_back(segment->tags().get());
  }
  return parts;
}

Snapshot Snapshot::with_tags_of(const Snapshot& other) const {
  Segments tagged = segments();
  for (auto& segment : tagged) {
    const auto found = std::ranges::find(other.segments(), segment->id(), &Segment::id);
    if (found != other.segments().end() && !segment->tags()) segment = *found;
  }
  return {manifest(), base(), recent(), std::move(tagged)};
}

void Snapshot::check_intact() const {
  for (const Part* part : parts()) {
    if (!part->is_intact()) part->fail("it changed while it was being read");
  }
}

bool Snapshot::is_intact() const { return std::ranges::all_of(parts(), &Part::is_intact); }
bool Snapshot::is_stored() const { return std::ranges::all_of(parts(), &Part::is_stored); }

FileSet Snapshot::without(const Table<uint32_t>& (Catalog::*rows)() const) const {
  FileSet files = *visible_;
  for (const Catalog* catalog : {base().get(), recent().get()}) {
    if (catalog == nullptr) continue;
    for (const uint32_t row : (catalog->*rows)().all()) {
      if (row >= catalog->size()) catalog->part()->fail("it lists a row that is not there");
      files.erase(id_of({catalog, row}));
    }
  }
  return files;
}

FileSet Snapshot::findable_files() const { return without(&Catalog::not_findable); }
FileSet Snapshot::text_files() const { return without(&Catalog::not_text); }

FileId Snapshot::lower_bound(std::string_view path) const {
  return (base() ? base()->lower_bound(path) : 0) + (recent() ? recent()->lower_bound(path) : 0);
}

FileId Snapshot::end_of_folder(std::string_view folder) const {
  return lower_bound(std::string(folder) + static_cast<char>('/' + 1));
}

std::optional<FileId> Snapshot::find(std::string_view path) const {
  // A row that replaces another comes just before it.
  const FileId id = lower_bound(path);
  if (visible_->contains(id) && this->path(id) == path) return id;
  return std::nullopt;
}

void Snapshot::insert_under(std::string_view path, FileSet& files) const {
  if (path.empty()) return files.insert(0, id_count());
  if (const auto id = find(path)) files.insert(*id);
  const FileId begin = lower_bound(std::string(path) + '/');
  const FileId end = end_of_folder(path);
  if (begin < end) files.insert(begin, end);
}

FileSet Snapshot::under(std::string_view path) const {
  FileSet files(id_count());
  insert_under(path, files);
  return std::move(files) & *visible_;
}

FileSet Snapshot::under(std::span<const std::string> paths) const {
  FileSet files(id_count());
  for (const std::string& path : paths) insert_under(path, files);
  return std::move(files) & *visible_;
}

std::string_view Snapshot::path(FileId id) const {
  const auto [catalog, row] = place_of(id);
  return catalog->path(row);
}

File Snapshot::file(FileId id) const {
  const auto [catalog, row] = place_of(id);
  return catalog->file(row);
}

source::Stamp Snapshot::stamp(FileId id) const {
  const auto [catalog, row] = place_of(id);
  return catalog->stamp(row);
}

const text::Language& Snapshot::language(FileId id) const {
  const auto [catalog, row] = place_of(id);
  return text::languages()[catalog->row(row).language];
}

bool Snapshot::is_minor(FileId id) const {
  const auto [catalog, row] = place_of(id);
  return (catalog->row(row).flags & Catalog::Row::kMinor) != 0;
}

Document Snapshot::document(FileId id) const {
  const auto [catalog, number] = place_of(id);
  const Catalog::Row row = catalog->row(number);
  if (!has_content(row.kind)) return {};
  const std::vector<PartId>& ids = manifest().segments;
  const auto at =
      static_cast<uint32_t>(std::ranges::find(ids, catalog->segments()[row.segment].id) - ids.begin());
  if (at == ids.size()) catalog->part()->fail("it names a segment that is not there");
  const Segment& segment = *segments()[at];
  return {&segment, at, row.content, segment.blocks_of(row.content)};
}

std::string Snapshot::text(FileId id) const {
  const Document whole = document(id);
  if (whole.size() == 0) return "";
  Passage passage;
  passage.load(*whole.segment, whole.blocks);
  return std::string(passage.text());
}

}  // namespace lode::index
