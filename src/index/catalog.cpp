#include "index/catalog.h"

#include <algorithm>

namespace lode::index {

Catalog::Catalog(std::shared_ptr<const Part> part) : part_(std::move(part)) {
  ByteReader root = part_->root();
  names_ = root.fixed<Extent>();
  rows_ = {*part_, root};
  stamps_ = {*part_, root};
  holders_ = {*part_, root};
  segments_ = Table<SegmentRow>(*part_, root).all();
  not_text_ = {*part_, root};
  not_findable_ = {*part_, root};
  places_ = {*part_, root};
  replaced_ = {*part_, root};
}

std::string_view Catalog::path(uint32_t number) const {
  const Row row = rows_[number];
  return part_->read({names_.offset + row.name, row.path_size});
}

File Catalog::file(uint32_t number) const {
  const Row found = row(number);
  const std::string_view name =
      part_->read({names_.offset + found.name, uint64_t{found.path_size} + found.note_size});
  return {.path = name.substr(0, found.path_size),
          .note = name.substr(found.path_size),
          .content =
              has_content(found.kind) ? ContentRef{segments_[found.segment].id, found.content} : ContentRef(),
          .kind = found.kind,
          .language = found.language,
          .is_minor = (found.flags & Row::kMinor) != 0,
          .is_unsettled = (found.flags & Row::kUnsettled) != 0};
}

uint32_t Catalog::lower_bound(std::string_view path) const {
  return rows_.partition_point(
      [&](const Row& row) { return part_->read({names_.offset + row.name, row.path_size}) < path; });
}

const PathParts& Catalog::path_parts() const {
  const std::scoped_lock guard(mutex_);
  if (!path_parts_) path_parts_ = std::make_unique<PathParts>(*this);
  return *path_parts_;
}

void CatalogWriter::add(const File& file, const source::Stamp& stamp) {
  const auto number = static_cast<uint32_t>(rows_.size());
  const std::string_view note = file.note.substr(0, UINT16_MAX);
  if (out_.size() > UINT32_MAX) throw Error("the tree's paths take more than 4 GiB");
  Catalog::Row row{.name = static_cast<uint32_t>(out_.append(file.path).offset),
                   .path_size = static_cast<uint32_t>(file.path.size()),
                   .content = file.content.number,
                   .note_size = static_cast<uint16_t>(out_.append(note).size),
                   .kind = file.kind,
                   .language = file.language};
  row.flags = (file.is_minor ? Catalog::Row::kMinor : 0) | (file.is_unsettled ? Catalog::Row::kUnsettled : 0);
  if (has_content(file.kind)) {
    Holders& holders =
        segments_.try_emplace(file.content.segment, Holders{static_cast<uint32_t>(segments_.size())})
            .first->second;
    holders.rows.push_back({file.content.number, number});
    row.segment = holders.number;
  }
  if (file.kind != FileKind::Text) not_text_.push_back(number);
  if (!is_findable(file.kind)) not_findable_.push_back(number);
  rows_.push_back(row);
  stamps_.push_back(stamp);
}

std::shared_ptr<const Catalog> CatalogWriter::finish(const std::vector<uint32_t>& places,
                                                     const std::vector<uint32_t>& replaced) {
  std::vector<Catalog::Holder> holders;
  std::vector<Catalog::SegmentRow> segments(segments_.size());
  for (auto& [id, segment] : segments_) {
    std::ranges::stable_sort(segment.rows, {}, &Catalog::Holder::content);
    const auto begin = static_cast<uint32_t>(holders.size());
    holders.insert(holders.end(), segment.rows.begin(), segment.rows.end());
    segments[segment.number] = {id, begin, static_cast<uint32_t>(holders.size())};
  }
  std::string root;
  put_fixed(root, Extent{0, out_.size()});
  out_.append_table(rows_, root);
  out_.append_table(stamps_, root);
  out_.append_table(holders, root);
  out_.append_table(segments, root);
  out_.append_table(not_text_, root);
  out_.append_table(not_findable_, root);
  out_.append_table(places, root);
  out_.append_table(replaced, root);
  return std::make_shared<Catalog>(out_.finish(root));
}

}  // namespace lode::index
