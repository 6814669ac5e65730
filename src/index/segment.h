#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "index/definition_table.h"
#include "index/lexicon.h"
#include "index/part.h"
#include "index/segment_format.h"

namespace lode::index {

// Blocks `begin` to before `end`.
struct BlockRange {
  uint32_t begin = 0;
  uint32_t end = 0;
};

// Reads a segment, with what ctags found in it if that is there. Threads may share one.
class Segment {
 public:
  explicit Segment(std::shared_ptr<const Part> part, std::shared_ptr<const Part> tags = nullptr);

  PartId id() const { return part_->id(); }
  const std::shared_ptr<const Part>& part() const { return part_; }
  const std::shared_ptr<const Part>& tags() const { return tags_; }  // or null
  uint64_t text_size() const { return text_size_; }

  uint32_t block_count() const { return blocks_.size(); }
  BlockRow block(uint32_t block) const { return blocks_[block]; }
  const text::Language& language_of(const BlockRow& block) const { return language(block.language); }
  // The one of `range`, which is not empty, that holds a line.
  uint32_t block_of_line(BlockRange range, uint32_t line) const;

  uint32_t content_count() const { return contents_.size(); }
  ContentRow content(uint32_t content) const { return contents_[content]; }
  BlockRange blocks_of(uint32_t content) const {
    const BlockRange range{first_blocks_[content], first_blocks_[content + 1]};
    if (range.begin > range.end || range.end > block_count()) [[unlikely]]
      part_->fail("a content's blocks are out of range");
    return range;
  }
  // The content that holds a block. It is not before `from`, and is found sooner if it is near.
  uint32_t content_of(uint32_t block, uint32_t from) const {
    constexpr uint32_t kNear = 64;
    if (from + kNear < content_count() && first_blocks_[from + kNear] <= block) return blocks_[block].content;
    return first_blocks_.gallop(from + 1, content_count(), [&](uint32_t first) { return first <= block; }) -
           1;
  }
  std::string_view name_of(uint32_t content) const { return part_->read(contents_[content].name); }
  const text::Language& language_of(uint32_t content) const { return language(contents_[content].language); }
  std::string_view facts_of(uint32_t content) const { return part_->read(contents_[content].facts); }
  std::optional<uint32_t> find_content(const ContentKey& key) const;

  std::span<const Lexicon> lexicons() const { return lexicons_; }

  // Those of LLVM IR, then ctags'. No content is in both.
  std::span<const DefinitionTable> definitions() const { return definitions_; }
  // Why ctags gave none for some contents.
  const std::map<uint32_t, std::string>& tag_failures() const { return tag_failures_; }

 private:
  const text::Language& language(uint32_t id) const;

  std::shared_ptr<const Part> part_, tags_;
  uint64_t text_size_ = 0;
  Table<BlockRow> blocks_;
  Table<uint32_t> first_blocks_;
  Table<ContentRow> contents_;
  Table<KeyRow> keys_;
  std::vector<DefinitionTable> definitions_;
  std::vector<Lexicon> lexicons_;
  std::map<uint32_t, std::string> tag_failures_;
};

using Segments = std::vector<std::shared_ptr<const Segment>>;

}  // namespace lode::index
