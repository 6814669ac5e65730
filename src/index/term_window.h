#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "index/word_scan.h"
#include "text/lexer.h"

namespace lode::index {

// Finds where the terms are in a block, a window at a time, so that its arrays stay in the cache however
// long a line is.
class TermWindow {
 public:
  // Moves to the text from `offset`, and returns where the window ends, which is never inside a word.
  // Drops from `spans` those that it has passed.
  size_t load(std::string_view text, size_t offset, std::span<const text::Span>& spans);

  // A copy of the window and the next byte, or a zero. Reading 32 bytes past it is safe.
  const char* bytes() const { return bytes_.data(); }

  // These are offsets in bytes().
  std::span<const uint32_t> word_edges() const {
    return {word_edges_.data(), word_edge_count_};
  }  // begin, end, …
  std::span<const uint32_t> punctuation() const { return {punctuation_.data(), punctuation_count_}; }
  std::span<const uint32_t> characters() const { return characters_; }  // beyond ASCII, and in no word

  bool in_code(uint32_t offset) const { return (outside_code_[offset / 64] >> offset % 64 & 1) == 0; }
  bool is_ascii() const { return is_ascii_; }
  size_t line_feeds() const { return line_feeds_; }

 private:
  void classify_wide_characters(std::string_view window);
  void mark_spans(size_t offset, size_t size, std::span<const text::Span>& spans);

  std::vector<char> bytes_;
  std::vector<ByteClasses> classes_;
  std::vector<uint64_t> outside_code_;  // a bit for each byte
  std::vector<uint32_t> word_edges_, punctuation_, characters_;
  size_t word_edge_count_ = 0, punctuation_count_ = 0, line_feeds_ = 0;
  bool is_ascii_ = true;
};

}  // namespace lode::index
