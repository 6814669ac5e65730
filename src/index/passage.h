#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "index/definition_writer.h"
#include "index/segment.h"
#include "symbols/definition.h"
#include "text/lexer.h"

namespace lode::index {

// Consecutive blocks of one content, unpacked. One passage serves many in turn, on one thread; what it hands
// out lasts until the next load(). Throws CorruptData.
class Passage {
 public:
  // Throws Error if they hold 4 GiB or more.
  void load(const Segment& segment, BlockRange blocks);
  void load(const Segment& segment, uint32_t block) { load(segment, {block, block + 1}); }

  const Segment& segment() const { return *segment_; }
  BlockRange range() const { return range_; }
  uint32_t content() const { return content_; }
  const text::Language& language() const { return *language_; }

  // Whole lines, as they are in the file.
  std::string_view text() const { return {buffer_.get(), size_}; }
  uint32_t first_line() const { return blocks_.empty() ? 1 : blocks_[0].first_line; }
  uint64_t offset() const { return offset_; }  // in the file's text
  bool is_ascii() const { return is_ascii_; }
  std::span<const BlockText> blocks() const { return blocks_; }

  // Its comments and strings, as offsets in text().
  std::span<const text::Span> spans();

  // In line order. First come the functions that are open where it starts: their lines are before its own.
  std::span<const symbols::Definition> definitions();

 private:
  const Segment* segment_ = nullptr;
  BlockRange range_;
  uint32_t content_ = 0;
  const text::Language* language_ = nullptr;
  uint64_t offset_ = 0;
  bool is_ascii_ = true;

  std::unique_ptr<char[]> buffer_;
  size_t capacity_ = 0, size_ = 0;
  std::vector<BlockText> blocks_;

  std::vector<std::string_view> stored_spans_;  // by block, until they are decoded
  std::vector<text::Span> spans_;
  bool has_definitions_ = false;
  std::vector<symbols::Definition> definitions_;
  std::vector<std::string> definition_storage_;
};

// Goes forward through a passage's lines.
class LineCursor {
 public:
  explicit LineCursor(const Passage& passage) : text_(passage.text()), number_(passage.first_line()) {
    find_end();
  }

  uint32_t number() const { return number_; }
  size_t begin() const { return begin_; }
  size_t end() const { return end_; }  // at its line feed
  std::string_view line() const { return text_.substr(begin_, end_ - begin_); }
  bool is_last() const { return end_ + 1 >= text_.size(); }

  // These stop at the last line.
  void next();
  void seek_line(uint32_t number);
  void seek_offset(size_t offset);

 private:
  void find_end() { end_ = std::min(text_.find('\n', begin_), text_.size()); }

  std::string_view text_;
  uint32_t number_;
  size_t begin_ = 0, end_ = 0;
};

}  // namespace lode::index
