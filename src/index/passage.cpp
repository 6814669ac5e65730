#include "index/passage.h"

#include <algorithm>

#include "index/packing.h"
#include "regex/scan.h"

namespace lode::index {
namespace {

struct StoredBlock {
  StoredBlock(const Segment& segment, const BlockRow& row)
      : rest(segment.part()->read({row.offset, row.size})), offset(rest.varint()), text(rest) {}

  ByteReader rest;
  uint64_t offset;
  Packed text;
};

}  // namespace

void Passage::load(const Segment& segment, BlockRange blocks) {
  segment_ = &segment;
  range_ = blocks;
  language_ = text::languages().data();
  offset_ = size_ = 0;
  is_ascii_ = true;
  has_definitions_ = false;
  blocks_.clear();
  stored_spans_.clear();
  spans_.clear();

  size_t needed = 0;
  for (uint32_t block = blocks.begin; block < blocks.end; ++block) {
    needed += StoredBlock(segment, segment.block(block)).text.size();
  }
  if (needed > UINT32_MAX) throw Error("a match across lines cannot be sought in a file of 4 GiB or more");
  if (needed > capacity_) {
    capacity_ = std::max(needed, 2 * kBlockSize);
    buffer_ = std::make_unique_for_overwrite<char[]>(capacity_);
  }

  for (uint32_t block = blocks.begin; block < blocks.end; ++block) {
    const BlockRow row = segment.block(block);
    const StoredBlock stored(segment, row);
    if (stored.text.size() > capacity_ - size_) segment.part()->fail("a block has grown");
    if (block == blocks.begin) {
      content_ = row.content;
      language_ = &segment.language_of(row);
      offset_ = stored.offset;
    }
    stored.text.unpack(buffer_.get() + size_);
    blocks_.push_back({{buffer_.get() + size_, stored.text.size()}, row.first_line});
    stored_spans_.push_back(stored.rest.rest());
    size_ += stored.text.size();
    is_ascii_ &= (row.flags & BlockRow::kAscii) != 0;
  }
}

std::span<const text::Span> Passage::spans() {
  for (size_t i = 0; i < stored_spans_.size(); ++i) {
    uint32_t end = blocks_[i].text.data() - buffer_.get();
    const size_t limit = end + blocks_[i].text.size();
    for (ByteReader stored(stored_spans_[i]); !stored.done();) {
      const uint64_t gap = stored.varint();
      const uint64_t size = stored.varint();
      if (gap > limit - end || size >> 1 > limit - end - gap)
        segment_->part()->fail("a span is out of range");
      const auto begin = static_cast<uint32_t>(end + gap);
      end = begin + (size >> 1);
      spans_.push_back({begin, end, (size & 1) != 0 ? text::Region::String : text::Region::Comment});
    }
  }
  stored_spans_.clear();
  return spans_;
}

std::span<const symbols::Definition> Passage::definitions() {
  if (std::exchange(has_definitions_, true)) return definitions_;
  definitions_.clear();
  const std::span<const DefinitionTable> tables = segment_->definitions();
  definition_storage_.resize(std::max(definition_storage_.size(), blocks_.size() * tables.size()));
  auto storage = definition_storage_.begin();
  for (uint32_t i = 0; i < blocks_.size(); ++i) {
    for (const DefinitionTable& table : tables) {
      table.read(range_.begin + i, blocks_[i].text, blocks_[i].first_line, i == 0, *storage++, definitions_);
    }
  }
  return definitions_;
}

void LineCursor::next() {
  if (is_last()) return;
  begin_ = end_ + 1;
  ++number_;
  find_end();
}

void LineCursor::seek_line(uint32_t number) {
  while (number_ < number && !is_last()) next();
}

void LineCursor::seek_offset(size_t offset) {
  if (offset <= end_ || is_last()) return;
  const size_t begin = text_.rfind('\n', std::min(offset, text_.size() - 1) - 1) + 1;
  number_ += regex::count_line_feeds(text_.substr(begin_, begin - begin_));
  begin_ = begin;
  find_end();
}

}  // namespace lode::index
