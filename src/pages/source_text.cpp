#include "pages/source_text.h"

#include <algorithm>

namespace lode::pages {

SourceText::SourceText(const index::Snapshot& snapshot, index::FileId file)
    : language_(&snapshot.language(file)) {
  if (const index::Document document = snapshot.document(file); document.segment != nullptr) {
    passage_.load(*document.segment, document.blocks);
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
  std::string_view line = text_.substr(starts_[number - 1], starts_[number] - starts_[number - 1]);
  if (line.ends_with('\n')) line.remove_suffix(1);
  if (line.ends_with('\r')) line.remove_suffix(1);
  return line;
}

uint32_t SourceText::line_at(size_t offset) const {
  return std::upper_bound(starts_.begin(), starts_.end() - 1, offset) - starts_.begin();
}

}  // namespace lode::pages
