#pragma once

#include <cstdint>
#include <vector>

#include "base/bitset.h"
#include "index/snapshot.h"

namespace lode::query {

// Some of a snapshot's blocks. Threads may fill in different segments at once.
class BlockSet {
 public:
  explicit BlockSet(const index::Snapshot& snapshot)
      : snapshot_(&snapshot), segments_(snapshot.segments().size()) {}

  // A segment that has none may have a set of size 0.
  const Bitset& operator[](size_t segment) const { return segments_[segment]; }
  Bitset& edit(size_t segment);

  bool any(const index::Document& document) const {
    return document.segment != nullptr &&
           (*this)[document.segment_number].any(document.blocks.begin, document.blocks.end);
  }
  size_t count(const index::Document& document) const {
    return document.segment == nullptr
               ? 0
               : (*this)[document.segment_number].count(document.blocks.begin, document.blocks.end);
  }
  size_t count() const;

  // The contents of a segment that have some, in order.
  std::vector<uint32_t> contents(size_t segment) const;
  // Those of `within` that have some.
  index::FileSet files(const index::FileSet& within) const;

  BlockSet& operator|=(const BlockSet& other);
  BlockSet& operator&=(const BlockSet& other);

 private:
  const index::Snapshot* snapshot_;
  std::vector<Bitset> segments_;
};

// Starts to fetch the first of a document's `blocks` that is not before `from`, while another is being read.
void prefetch_next(const index::Document& document, const Bitset& blocks, uint32_t from = 0);

// Calls `visit(content, its blocks)` for each content that has some of `blocks`, in order.
template <typename Visit>
void each_content(const index::Segment& segment, const Bitset& blocks, const Visit& visit) {
  uint32_t content = 0;
  for (size_t block = 0; (block = blocks.next(block, blocks.size())) < blocks.size();) {
    content = segment.content_of(block, content);
    const index::BlockRange range = segment.blocks_of(content);
    if (block < range.begin || block >= range.end) segment.part()->fail("a block is not in its content");
    visit(content, range);
    block = range.end;
  }
}

// Adds every other block of the contents that have some of `blocks`.
void widen_to_contents(const index::Segment& segment, Bitset& blocks);

// Of `whole`, which holds whole contents, keeps those that have some of `blocks`.
void keep_contents_with(const index::Segment& segment, const Bitset& blocks, Bitset& whole);

}  // namespace lode::query
