#include "index/segment_writer.h"

#include <algorithm>

#include "index/code_lines.h"
#include "index/packing.h"
#include "index/terms.h"
#include "source/path.h"
#include "text/tokenizer.h"

namespace lode::index {
namespace {

// Cuts what is left into equal blocks, since a short last one packs badly.
size_t next_block_size(std::string_view lines) {
  const size_t count = (lines.size() + kBlockSize / 2) / kBlockSize;
  if (count <= 1) return lines.size();
  return std::min(lines.find('\n', lines.size() / count - 1), lines.size() - 1) + 1;
}

std::string_view last_token(std::string_view text) {
  text::Tokenizer tokens(text, text::tokens_back(text, text.size(), 1));
  std::string_view last;
  for (std::string_view token = tokens.next(); !token.empty(); token = tokens.next()) last = token;
  return last;
}

}  // namespace

SegmentWriter::SegmentWriter(PartWriter out, size_t memory, uint64_t expected_text)
    : out_(std::move(out)), memory_(memory), expected_text_(expected_text), definitions_(out_) {}

void SegmentWriter::begin(std::string_view path, const text::Language& language,
                          std::optional<ContentKey> key) {
  if (key) keys_.push_back({*key, content_count()});
  first_blocks_.push_back(blocks_.size());
  contents_.push_back({.name = out_.append(source::base_name(path)), .language = language.id});
  lexer_.emplace(language);
  ends_in_line_feed_ = true;
}

void SegmentWriter::append(std::string_view lines) {
  appended_.clear();
  while (!lines.empty()) {
    const size_t size = next_block_size(lines);
    appended_.push_back({lines.substr(0, size), contents_.back().lines + 1});
    add_block(lines.substr(0, size));
    lines.remove_prefix(size);
  }
}

void SegmentWriter::end() { contents_.back().lines += ends_in_line_feed_ ? 0 : 1; }

void SegmentWriter::add_ir(std::string_view path, const text::Language& language, ContentKey key,
                           std::string_view text, const ir::Extract& extract) {
  begin(path, language, key);
  contents_.back().facts = out_.append(extract.facts);
  features_ = extract.features;
  append(text);
  features_ = {};
  definitions_.add(first_blocks_.back(), appended_, extract.definitions);
  end();
}

void SegmentWriter::add_block(std::string_view text) {
  ContentRow& content = contents_.back();
  record_.clear();
  put_varint(record_, content.size);
  put_packed(record_, text);
  lexer_->feed(text, spans_);
  for (uint32_t end = 0; const text::Span& span : spans_) {
    put_varint(record_, span.begin - end);
    put_varint(record_, uint64_t{span.end - span.begin} << 1 | (span.region == text::Region::String ? 1 : 0));
    end = span.end;
  }

  // Source code takes about as much memory to index as it has bytes.
  if (!lexicon_)
    lexicon_.emplace(std::min<uint64_t>(memory_, expected_text_ - std::min(expected_text_, text_size_)));
  const BlockSummary summary = lexicon_->add_text(text, spans_);
  for (const uint32_t feature : std::exchange(features_, {})) lexicon_->add_term(feature_term(feature));
  if (!summary.is_ascii) lexicon_->add_term(kWide);
  lexicon_->end_block();

  // Two words are one token in `1.5`.
  const bool is_full = summary.words / 2 >= BlockRow::kFullBlockTokens;
  blocks_.push_back({.offset = out_.append(record_).offset,
                     .size = static_cast<uint32_t>(record_.size()),
                     .first_line = content.lines + 1,
                     .content = content_count() - 1,
                     .language = static_cast<text::LanguageId>(content.language),
                     .flags = static_cast<uint8_t>((summary.is_ascii ? BlockRow::kAscii : 0) |
                                                   (is_full ? BlockRow::kFull : 0)),
                     .first_token = token_mark(text::Tokenizer(text).next()),
                     .last_token = token_mark(last_token(text))});
  content.size += text.size();
  content.lines += summary.line_feeds;
  content.code_lines += count_code_lines(text, spans_);
  text_size_ += text.size();
  ends_in_line_feed_ = text.ends_with('\n');
  if (lexicon_->memory() <= memory_) return;
  write_lexicon();
  return_free_memory();
}

void SegmentWriter::write_lexicon() {
  if (lexicon_) std::move(*lexicon_).write(out_, lexicons_);
  lexicon_.reset();
}

std::shared_ptr<const Part> SegmentWriter::finish() {
  write_lexicon();
  first_blocks_.push_back(blocks_.size());
  std::ranges::sort(keys_, {}, &KeyRow::key);
  std::string root;
  put_fixed(root, text_size_);
  out_.append_table(blocks_, root);
  out_.append_table(first_blocks_, root);
  out_.append_table(contents_, root);
  out_.append_table(keys_, root);
  definitions_.finish(blocks_.size(), root);
  return out_.finish(root + lexicons_);
}

}  // namespace lode::index
