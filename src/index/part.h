// A part is one immutable file of an index: a segment, its definitions, or a catalog.
//
//   body | a u32 checksum for each page of the body | Footer
//
// The footer locates the body's root record, and that locates the rest. A page is checked when it is first
// read. Its checksum is seeded with the part's id and the page's number, so a misplaced page fails too.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/bytes.h"
#include "base/file.h"
#include "base/mapping.h"

namespace lode::index {

// Raised by any change to what is stored. An index of another version is rebuilt.
inline constexpr uint32_t kFormatVersion = 2;

// Random, so that no two parts ever share a name.
using PartId = uint64_t;

// A run of a part's body.
struct Extent {
  uint64_t offset = 0;
  uint64_t size = 0;
};

// A mapped part. Threads may share one. Whatever it holds, reading it gives bytes or throws CorruptData.
class Part {
 public:
  static constexpr size_t kPageSize = 2048;

  // `path` is where the file stays, or empty if it has no name.
  Part(const Descriptor& file, std::string path, PartId id);

  PartId id() const { return id_; }
  uint64_t file_size() const { return mapping_.bytes().size(); }
  bool is_stored() const { return !mapping_.path().empty(); }
  ByteReader root() const { return ByteReader(read(root_)); }

  std::string_view read(Extent extent) const {
    const uint64_t page = extent.offset / kPageSize;
    const bool known = extent.offset < body_size_ && extent.size <= body_size_ - extent.offset &&
                       (extent.offset + extent.size - 1) / kPageSize == page && is_checked(page);
    if (!known) [[unlikely]]
      check(extent);
    return {mapping_.bytes().data() + extent.offset, extent.size};
  }

  // Starts to fetch the first few KiB of what will soon be read.
  void prefetch(Extent extent) const;

  // Checks every page afresh.
  void verify() const;

  bool is_intact() const { return mapping_.is_intact(); }

  void release_memory() const { mapping_.release_memory(); }
  // Does that, and resets `bytes_read`, once it is large. Returns whether it did.
  bool limit_memory(uint64_t& bytes_read) const;

  [[noreturn]] void fail(std::string_view reason) const;

 private:
  bool is_checked(uint64_t page) const {
    return (checked_[page / 64].load(std::memory_order_relaxed) >> page % 64 & 1) != 0;
  }
  void check(Extent extent) const;
  void check_page(uint64_t page) const;

  Mapping mapping_;
  PartId id_;
  uint64_t body_size_ = 0;
  Extent root_;
  mutable std::vector<std::atomic<uint64_t>> checked_;  // a bit for each page
};

// An array of fixed-size rows in a part.
template <typename Row>
class Table {
 public:
  Table() = default;
  // Takes its extent from `record`.
  Table(const Part& part, ByteReader& record) : part_(&part), extent_(record.fixed<Extent>()) {
    if (extent_.size > part.file_size()) part.fail("a table is too large");
  }

  size_t size() const { return extent_.size / sizeof(Row); }

  Row operator[](size_t index) const {
    if (index >= size()) [[unlikely]]
      part_->fail("a row is missing");
    return load<Row>(part_->read({extent_.offset + index * sizeof(Row), sizeof(Row)}).data());
  }

  std::vector<Row> all() const {
    std::vector<Row> rows(size());
    if (!rows.empty()) std::memcpy(rows.data(), part_->read(extent_).data(), rows.size() * sizeof(Row));
    return rows;
  }

  // The first row in [begin, end) for which `is_before` is false. It is true of all before that.
  template <typename Test>
  size_t partition_point(size_t begin, size_t end, const Test& is_before) const {
    while (begin < end) {
      const size_t middle = begin + (end - begin) / 2;
      if (is_before((*this)[middle])) {
        begin = middle + 1;
      } else {
        end = middle;
      }
    }
    return begin;
  }

  template <typename Test>
  size_t partition_point(const Test& is_before) const {
    return partition_point(0, size(), is_before);
  }

  // The same, sooner if that row is near `begin`.
  template <typename Test>
  size_t gallop(size_t begin, size_t end, const Test& is_before) const {
    size_t step = 1;
    for (; begin + step <= end && is_before((*this)[begin + step - 1]); step *= 2) begin += step;
    return partition_point(begin, std::min(begin + step - 1, end), is_before);
  }

 private:
  const Part* part_ = nullptr;
  Extent extent_;
};

// Writes a part from front to back. Throws SystemError.
class PartWriter {
 public:
  // With an empty `path` the file is only in memory. With a `final_path` it is renamed when finished.
  PartWriter(Descriptor file, std::string path, PartId id, std::string final_path = {});

  PartId id() const { return id_; }
  uint64_t size() const { return written_ + buffer_.size(); }

  Extent append(std::string_view bytes);

  // Appends a table, and its extent to `record`.
  template <typename Row>
  void append_table(const std::vector<Row>& rows, std::string& record) {
    static_assert(std::has_unique_object_representations_v<Row>, "a row has no padding");
    put_fixed(record, append(bytes_of(std::span(rows))));
  }

  // Syncs the file, and maps it.
  std::shared_ptr<const Part> finish(std::string_view root);

 private:
  void flush();

  Descriptor file_;
  std::string path_, final_path_;
  PartId id_;
  std::string buffer_;
  uint64_t written_ = 0;
  std::vector<uint32_t> checksums_;
};

}  // namespace lode::index
