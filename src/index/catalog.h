// A catalog lists files in the byte order of their paths. Its root is
//
//   names | table of Row | table of Stamp | table of Holder | table of SegmentRow
//   | table of u32 rows that are not text | table of u32 rows that are not findable
//   | table of u32 places | table of u32 replaced rows
//
// An index has a base catalog, and may have a small one of recent changes. Only that has the last two
// tables: for each of its rows, the base row before which it stands; and the base rows that no longer hold.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <span>
#include <string>
#include <vector>

#include "index/file.h"
#include "index/part.h"
#include "index/path_parts.h"
#include "source/stamp.h"

namespace lode::index {

class Catalog {
 public:
  struct Row {
    static constexpr uint8_t kMinor = 1;
    static constexpr uint8_t kUnsettled = 2;

    uint32_t name;  // the offset of its path, which its note follows
    uint32_t path_size;
    uint32_t content;
    uint32_t segment : 24;  // in the table of SegmentRow
    uint32_t flags : 8;
    uint16_t note_size;
    FileKind kind;
    text::LanguageId language;
  };

  // A row that has a content. They are sorted by segment, then by content.
  struct Holder {
    uint32_t content;
    uint32_t row;
  };

  struct SegmentRow {
    PartId id;
    uint32_t first_holder;
    uint32_t end_holder;
  };

  explicit Catalog(std::shared_ptr<const Part> part);

  const std::shared_ptr<const Part>& part() const { return part_; }
  uint32_t size() const { return rows_.size(); }

  Row row(uint32_t number) const {
    const Row row = rows_[number];
    if (row.kind > FileKind::Ignored || row.language >= language_count_ ||
        (has_content(row.kind) && row.segment >= segments_.size())) [[unlikely]] {
      part_->fail("a file's row is wrong");
    }
    return row;
  }
  std::string_view path(uint32_t number) const;
  File file(uint32_t number) const;
  source::Stamp stamp(uint32_t number) const { return stamps_[number]; }

  // The first row whose path is not before `path`.
  uint32_t lower_bound(std::string_view path) const;

  // Made when it is first asked for.
  const PathParts& path_parts() const;

  std::span<const SegmentRow> segments() const { return segments_; }

  // Calls `visit(i, row)` for each row that holds `contents[i]`. They ascend.
  template <typename Visit>
  void each_holder(PartId segment, std::span<const uint32_t> contents, const Visit& visit) const;

  const Table<uint32_t>& not_text() const { return not_text_; }
  const Table<uint32_t>& not_findable() const { return not_findable_; }
  const Table<uint32_t>& places() const { return places_; }
  const Table<uint32_t>& replaced() const { return replaced_; }

 private:
  std::shared_ptr<const Part> part_;
  size_t language_count_ = text::languages().size();
  Extent names_;
  Table<Row> rows_;
  Table<source::Stamp> stamps_;
  Table<Holder> holders_;
  std::vector<SegmentRow> segments_;
  Table<uint32_t> not_text_, not_findable_, places_, replaced_;
  mutable std::mutex mutex_;
  mutable std::unique_ptr<const PathParts> path_parts_;
};

class CatalogWriter {
 public:
  CatalogWriter(PartWriter out, size_t expected_files) : out_(std::move(out)) {
    rows_.reserve(expected_files);
    stamps_.reserve(expected_files);
  }

  // Files come in the order of their paths.
  void add(const File& file, const source::Stamp& stamp);

  std::shared_ptr<const Catalog> finish(const std::vector<uint32_t>& places = {},
                                        const std::vector<uint32_t>& replaced = {});

 private:
  struct Holders {
    uint32_t number;
    std::vector<Catalog::Holder> rows;
  };

  PartWriter out_;
  std::vector<Catalog::Row> rows_;
  std::vector<source::Stamp> stamps_;
  std::map<PartId, Holders> segments_;
  std::vector<uint32_t> not_text_, not_findable_;
};

template <typename Visit>
void Catalog::each_holder(PartId segment, std::span<const uint32_t> contents, const Visit& visit) const {
  for (const auto& [id, begin, end] : segments_) {
    if (id != segment) continue;
    size_t at = begin;
    for (size_t i = 0; i < contents.size(); ++i) {
      at = holders_.gallop(at, end, [&](const Holder& holder) { return holder.content < contents[i]; });
      for (Holder holder{}; at < end && (holder = holders_[at]).content == contents[i]; ++at) {
        if (holder.row >= size()) part_->fail("a holder is out of range");
        visit(i, holder.row);
      }
    }
  }
}

}  // namespace lode::index
