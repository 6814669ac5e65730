#include "grep/worker.h"

#include <algorithm>

#include "regex/scan.h"

#include "query/block_set.h"

namespace lode::grep {
namespace {

constexpr size_t kChunkSize = 128 << 10;  // is still in the core's cache when it is searched
constexpr size_t kMaxHeld = 16 << 20;     // of output
constexpr size_t kNotFound = std::string_view::npos;

}  // namespace

Worker::Worker(const regex::Regex* regex, const LineRules& rules, const Sink& sink, Collator& collator)
    : collator_(collator),
      sink_(sink.clone()),
      needs_(sink.needs()),
      spans_lines_(regex != nullptr && regex->spans_lines()),
      before_(rules.before),
      reader_(spans_lines_ ? source::TextReader::kChunkSize : kChunkSize) {
  if (regex != nullptr) searcher_.emplace(*regex, rules, *sink_, out_);
}

void Worker::pass(std::string_view path) { end_file({.path = path}); }

void Worker::search(std::string_view path, const index::Document& document, const Bitset* candidates) {
  file_start_ = out_.size();
  searcher_->begin(path);
  if (spans_lines_ ? feed(*document.segment, document.blocks) : feed_blocks(document, candidates)) {
    if (searcher_->file().lines > 0) searcher_->file().bytes = document.size();
  }
  end_file(searcher_->file());
}

// Feeds the candidates, and the blocks around them that hold context. Returns whether it got to the end.
bool Worker::feed_blocks(const index::Document& document, const Bitset* candidates) {
  const index::Segment& segment = *document.segment;
  const uint32_t end = document.blocks.end;
  for (uint32_t next = document.blocks.begin; next < end;) {
    const uint32_t block = candidates != nullptr ? candidates->next(next, end) : next;
    if (block == end) break;
    if (candidates != nullptr) query::prefetch_next(document, *candidates, block + 1);
    uint32_t first = block;
    while (first > next && before_ > 0 &&
           segment.block(block).first_line - segment.block(first).first_line < before_)
      --first;
    for (next = first; next < end && (next <= block || searcher_->owes_context()); ++next) {
      if (!feed(segment, {next, next + 1})) return false;
    }
  }
  return true;
}

bool Worker::feed(const index::Segment& segment, index::BlockRange blocks) {
  if (out_.size() > kMaxHeld) spill();
  passage_.load(segment, blocks);
  return searcher_->feed({passage_.text(), passage_.first_line(), passage_.offset()});
}

bool Worker::take_back_file() {
  if (file_start_) out_.resize(*file_start_);
  return file_start_.has_value();
}

void Worker::search(std::string_view path, int fd, std::string_view encoding, Binary binary) {
  reader_.open(fd, path, encoding);
  searcher_->begin(path, binary == Binary::Notice);
  FileReport& file = searcher_->file();
  if (binary == Binary::Skip || binary == Binary::Notice) {
    if (const size_t nul = reader_.peek().find('\0'); nul != kNotFound) file.binary_at = nul;
    if (file.binary_at && binary == Binary::Skip) return;
  }
  file_start_ = out_.size();
  if (!read_and_search(binary)) {
    if (take_back_file()) return;
    file.abandoned = true;
  }
  end_file(file);
}

// Returns false if the file is to be skipped after all.
bool Worker::read_and_search(Binary binary) {
  FileReport& file = searcher_->file();
  const bool is_stream = reader_.stamp().size == 0;
  size_t checked = binary == Binary::Skip ? reader_.peek().size() : 0;
  bool wanted = true;
  for (Piece piece;; checked = 0) {
    piece.text = next_text();
    const size_t nul =
        binary == Binary::Skip || binary == Binary::Split ? piece.text.find('\0', checked) : kNotFound;
    if (nul != kNotFound) {
      if (!file.binary_at) file.binary_at = piece.offset + nul;
      if (binary == Binary::Skip) return false;
      std::ranges::replace(text_.assign(piece.text), '\0', '\n');
      piece.text = text_;
    }
    wanted = wanted && searcher_->feed(piece);
    // The answer for a file to be skipped must not depend on how much of it was wanted.
    if (reader_.done() || (!wanted && binary != Binary::Skip) || collator_.stopped()) return true;
    if (wanted && needs_.line_numbers) piece.line += regex::count_line_feeds(piece.text);
    piece.offset += piece.text.size();
    if (is_stream ? !out_.empty() : out_.size() > kMaxHeld) spill();
  }
}

std::string_view Worker::next_text() {
  const std::string_view first = reader_.next();
  if (!spans_lines_ || reader_.done()) return first;
  for (text_ = first; !reader_.done();) text_ += reader_.next();
  return text_;
}

void Worker::end_file(const FileReport& file) {
  ++(file.lines > 0 ? matched_files : unmatched_files);
  if (file.lines > 0 || needs_.unmatched_files) sink_->end(file, out_);
  if (out_.size() > kMaxHeld) spill();
}

void Worker::spill() {
  if (!turn_) turn_ = collator_.take_turns(1);
  if (file_start_ != out_.size()) file_start_.reset();
  collator_.write(*turn_, out_);
  if (file_start_) file_start_ = 0;
}

void Worker::finish_turn() {
  if (!turn_ && out_.empty()) return;
  collator_.finish(turn_ ? *turn_ : collator_.take_turns(1), out_);
  turn_.reset();
  files_waited_ = 0;
}

void Worker::finish_turn_if_due() {
  constexpr size_t kWorthWriting = 32 << 10;
  constexpr size_t kMaxWait = 64;
  if (turn_ || out_.size() >= kWorthWriting || (!out_.empty() && ++files_waited_ >= kMaxWait)) finish_turn();
}

}  // namespace lode::grep
