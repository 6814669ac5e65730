#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "index/passage.h"
#include "index/snapshot.h"
#include "pages/painter.h"

namespace lode::pages {

// From `first` to `last`, both included.
struct LineRange {
  uint32_t first = 1, last = UINT32_MAX;
};

// A file's text, with what is known about it.
class SourceText {
 public:
  // From the index. The file has content. Lines far outside `wanted` are not read, and must not be asked for.
  SourceText(const index::Snapshot& snapshot, index::FileId file, LineRange wanted = {});
  // From elsewhere, such as an old revision. It has no definitions.
  SourceText(std::string text, const text::Language& language);
  SourceText(const SourceText&) = delete;

  std::string_view text() const { return text_; }
  const text::Language& language() const { return *language_; }
  std::span<const symbols::Definition> definitions() const { return definitions_; }
  Painter painter(Linker* linker = nullptr) const { return {text_, spans_, *language_, linker}; }

  bool is_whole() const { return is_whole_; }
  // The number of its last line.
  uint32_t line_count() const { return skipped_ + starts_.size() - 1; }
  // Lines count from 1. Without its line end.
  std::string_view line(uint32_t number) const;
  // The line that holds a byte, or else the last.
  uint32_t line_at(size_t offset) const;
  // For the line after the last, that of the end.
  size_t offset_of(uint32_t number) const { return starts_[number - skipped_ - 1]; }

 private:
  void find_lines();

  index::Passage passage_;
  std::string own_text_;
  std::vector<text::Span> own_spans_;

  std::string_view text_;
  const text::Language* language_;
  std::span<const text::Span> spans_;
  std::span<const symbols::Definition> definitions_;
  std::vector<uint32_t> starts_;
  uint32_t skipped_ = 0;  // lines before the text
  bool is_whole_ = true;
};

}  // namespace lode::pages
