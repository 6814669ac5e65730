#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "base/collator.h"
#include "grep/searcher.h"
#include "index/passage.h"
#include "index/snapshot.h"
#include "source/text_reader.h"

namespace lode::grep {

// What a NUL byte does to the search of a file.
enum class Binary : uint8_t {
  Skip,    // the file gives nothing
  Split,   // it is searched, and marked as binary from there on; each NUL ends a line
  Notice,  // it is searched, and marked as binary if one is near its start or in a line that is given
  Ignore,
};

// One thread's part of a search: it feeds files to a searcher, and takes the output to the collator.
class Worker {
 public:
  // With no regex, each file goes to the sink unread.
  Worker(const regex::Regex* regex, const LineRules& rules, const Sink& sink, Collator& collator);

  // Reads just the blocks that are `candidates`, unless that is null. Throws CorruptData.
  void search(std::string_view path, const index::Document& document, const Bitset* candidates);
  // Throws Error, naming `path`.
  void search(std::string_view path, int fd, std::string_view encoding, Binary binary);
  // For a file that need not be read.
  void pass(std::string_view path);

  // Drops the output of a file whose search has failed, unless some of it has gone out.
  bool take_back_file();

  // Makes what follows part of this turn. Otherwise a turn is taken when there is output.
  void start_turn(size_t turn) { turn_ = turn; }
  void finish_turn();
  // Finishes it once its output is large or has waited a while.
  void finish_turn_if_due();

  uint64_t matched_files = 0;
  uint64_t unmatched_files = 0;

 private:
  bool feed_blocks(const index::Document& document, const Bitset* candidates);
  bool feed(const index::Segment& segment, index::BlockRange blocks);
  bool read_and_search(Binary binary);
  std::string_view next_text();
  void spill();
  void end_file(const FileReport& file);

  Collator& collator_;
  std::unique_ptr<Sink> sink_;
  Sink::Needs needs_;
  bool spans_lines_;
  uint64_t before_;
  std::string out_;
  std::optional<Searcher> searcher_;
  index::Passage passage_;
  source::TextReader reader_;
  std::string text_;  // where the reader's own buffer will not do

  std::optional<size_t> turn_;
  std::optional<size_t> file_start_;  // of the file's output in `out_`; none once some has gone out
  size_t files_waited_ = 0;
};

}  // namespace lode::grep
