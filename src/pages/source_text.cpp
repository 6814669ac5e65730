#include "pages/source_text.h"

#include <algorithm>

#include "text/cutting.h"

namespace lode::pages {

SourceText::SourceText(const index::Snapshot& snapshot, index::FileId file, LineRange wanted)
    : language_(&snapshot.language(file)) {
  if (const index::Document document = snapshot.document(file); document.lines() > 0) {
    const auto block_of = [&](uint32_t line) {
      return document.segment->block_of_line(document.blocks, line);
    };
    const index::BlockRange blocks{block_of(std::max(wanted.first, 1U)),
                                   block_of(std::max(wanted.last, 1U)) + 1};
    is_whole_ = blocks.begin == document.blocks.begin && blocks.end == document.blocks.end;
    passage_.load(*document.segment, blocks);
    skipped_ = passage_.first_line() - 1;
    text_ = passage_.text();
    spans_ = passage_.spans();
    definitions_ = passage_.definitions();
  }
  find_lines();
}

SourceText::SourceText(std::string text, const text::Language& language)
    : own_text_(std::move(text)), text_(own_text_), language_(&language) {
  text::Lexer(language).feed(text_, own_spans_);
  spans_ = own_spans_;
  find_lines();
}

void SourceText::find_lines() {
  for (size_t at = 0; at < text_.size(); at = std::min(text_.find('\n', at), text_.size()) + 1)
    starts_.push_back(at);
  starts_.push_back(text_.size());
}

std::string_view SourceText::line(uint32_t number) const {
  std::string_view line = text_.substr(offset_of(number), offset_of(number + 1) - offset_of(number));
  if (line.ends_with('\n')) line.remove_suffix(1);
  return text::without_return(line);
}

uint32_t SourceText::line_at(size_t offset) const {
  return skipped_ + (std::upper_bound(starts_.begin(), starts_.end() - 1, offset) - starts_.begin());
}

}  // namespace lode::pages
