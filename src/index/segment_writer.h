#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "index/definition_writer.h"
#include "index/lexicon_builder.h"
#include "index/part.h"
#include "index/segment_format.h"
#include "ir/extractor.h"
#include "text/lexer.h"

namespace lode::index {

// Writes one segment, on one thread.
class SegmentWriter {
 public:
  // It holds about `memory` bytes at most. `expected_text` is a guess at how much will be added.
  SegmentWriter(PartWriter out, size_t memory, uint64_t expected_text);

  PartId id() const { return out_.id(); }
  uint32_t content_count() const { return contents_.size(); }
  uint64_t text_size() const { return text_size_; }

  // Adds a content: begin(), its chunks of whole lines in order, then end(). Only one with a key is shared.
  void begin(std::string_view path, const text::Language& language, std::optional<ContentKey> key);
  void append(std::string_view lines);
  void end();

  // The same for LLVM IR, which is read whole.
  void add_ir(std::string_view path, const text::Language& language, ContentKey key, std::string_view text,
              const ir::Extract& extract);

  std::shared_ptr<const Part> finish();

 private:
  void add_block(std::string_view text);
  void write_lexicon();

  PartWriter out_;
  size_t memory_;
  uint64_t expected_text_;
  uint64_t text_size_ = 0;
  std::vector<BlockRow> blocks_;
  std::vector<uint32_t> first_blocks_;
  std::vector<ContentRow> contents_;
  std::vector<KeyRow> keys_;
  DefinitionWriter definitions_;
  std::optional<LexiconBuilder> lexicon_;
  std::string lexicons_;  // the descriptions of those written

  // For the content in hand.
  std::optional<text::Lexer> lexer_;
  std::span<const uint32_t> features_;  // to post to its first block
  std::vector<BlockText> appended_;     // the blocks of the last chunk
  bool ends_in_line_feed_ = true;
  std::vector<text::Span> spans_;
  std::string record_;
};

}  // namespace lode::index
