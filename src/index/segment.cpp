#include "index/segment.h"

namespace lode::index {

Segment::Segment(std::shared_ptr<const Part> part, std::shared_ptr<const Part> tags)
    : part_(std::move(part)), tags_(std::move(tags)) {
  ByteReader root = part_->root();
  text_size_ = root.fixed<uint64_t>();
  blocks_ = {*part_, root};
  first_blocks_ = {*part_, root};
  contents_ = {*part_, root};
  keys_ = {*part_, root};
  if (blocks_.size() >= kMaxBlocks) part_->fail("it has too many blocks");
  definitions_.emplace_back(*part_, block_count(), root);
  uint64_t covered = 0;
  while (!root.done() && covered <= block_count()) {
    covered += lexicons_.emplace_back(*part_, covered, root).block_count();
  }
  if (covered != block_count()) part_->fail("its lexicons do not cover its blocks");

  if (!tags_) return;
  root = tags_->root();
  definitions_.emplace_back(*tags_, block_count(), root);
  while (!root.done()) {
    const auto content = static_cast<uint32_t>(root.varint());
    tag_failures_[content] = root.string();
  }
}

uint32_t Segment::block_of_line(BlockRange range, uint32_t line) const {
  const auto starts_by_then = [&](const BlockRow& row) { return row.first_line <= line; };
  return blocks_.partition_point(range.begin + 1, range.end, starts_by_then) - 1;
}

const text::Language& Segment::language(uint32_t id) const {
  if (id >= text::languages().size()) part_->fail("a content's language is wrong");
  return text::languages()[id];
}

std::optional<uint32_t> Segment::find_content(const ContentKey& key) const {
  const size_t at = keys_.partition_point([&](const KeyRow& row) { return row.key < key; });
  if (at == keys_.size() || keys_[at].key != key) return std::nullopt;
  return keys_[at].content;
}

}  // namespace lode::index
