#include "query/block_set.h"

#include <algorithm>

namespace lode::query {

Bitset& BlockSet::edit(size_t segment) {
  if (segments_[segment].size() == 0)
    segments_[segment] = Bitset(snapshot_->segments()[segment]->block_count());
  return segments_[segment];
}

size_t BlockSet::count() const {
  size_t total = 0;
  for (const Bitset& blocks : segments_) total += blocks.count();
  return total;
}

std::vector<uint32_t> BlockSet::contents(size_t segment) const {
  std::vector<uint32_t> contents;
  each_content(*snapshot_->segments()[segment], segments_[segment],
               [&](uint32_t content, index::BlockRange) { contents.push_back(content); });
  return contents;
}

index::FileSet BlockSet::files(const index::FileSet& within) const {
  index::FileSet files(snapshot_->id_count());
  // Going from a file to its blocks costs as much as going the other way for a few.
  if (4 * within.count() < count()) {
    for (const index::FileId file : within) {
      if (any(snapshot_->document(file))) files.insert(file);
    }
    return files;
  }
  for (size_t segment = 0; segment < segments_.size(); ++segment) {
    snapshot_->each_holder(segment, contents(segment),
                           [&](size_t, index::FileId file) { files.insert(file); });
  }
  return std::move(files) & within;
}

BlockSet& BlockSet::operator|=(const BlockSet& other) {
  for (size_t segment = 0; segment < segments_.size(); ++segment) {
    if (other[segment].size() > 0) edit(segment) |= other[segment];
  }
  return *this;
}

BlockSet& BlockSet::operator&=(const BlockSet& other) {
  for (size_t segment = 0; segment < segments_.size(); ++segment) {
    if (other[segment].size() > 0) {
      edit(segment) &= other[segment];
    } else {
      segments_[segment] = {};
    }
  }
  return *this;
}

void widen_to_contents(const index::Segment& segment, Bitset& blocks) {
  each_content(segment, blocks,
               [&](uint32_t, index::BlockRange range) { blocks.insert(range.begin, range.end); });
}

void keep_contents_with(const index::Segment& segment, const Bitset& blocks, Bitset& whole) {
  Bitset kept(whole.size());
  each_content(segment, whole, [&](uint32_t, index::BlockRange range) {
    if (blocks.any(range.begin, range.end)) kept.insert(range.begin, range.end);
  });
  whole = std::move(kept);
}

void prefetch_next(const index::Document& document, const Bitset& blocks, uint32_t from) {
  const size_t block = blocks.next(std::max(from, document.blocks.begin), document.blocks.end);
  if (block == document.blocks.end) return;
  const index::BlockRow row = document.segment->block(block);
  document.segment->part()->prefetch({row.offset, row.size});
}

}  // namespace lode::query
