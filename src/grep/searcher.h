#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "grep/sink.h"
#include "regex/regex.h"

namespace lode::grep {

// Which lines of a file to give.
struct LineRules {
  bool invert = false;
  uint64_t before = 0;  // lines of context
  uint64_t after = 0;
  uint64_t max_count = UINT64_MAX;  // selected lines in each file
};

// Some whole lines of a file.
struct Piece {
  std::string_view text;
  uint64_t line = 1;
  uint64_t offset = 0;
};

// Selects lines and their context from the pieces of one file after another, and gives them to a sink.
class Searcher {
 public:
  Searcher(const regex::Regex& regex, const LineRules& rules, Sink& sink, std::string& out);

  // Starts a file. If `watches_for_nul`, a NUL byte in a line to be given makes the file binary.
  void begin(std::string_view path, bool watches_for_nul = false);

  // Pieces come in order, and may leave out text that holds no selected line and no context. If the regex
  // spans lines, the file is one piece. Returns whether more is wanted.
  bool feed(const Piece& piece);

  // Whether the text just after the last piece is wanted as context.
  bool owes_context() const { return after_left_ > 0; }

  FileReport& file() { return file_; }

 private:
  using Range = regex::Range;

  // Ranges here are of whole lines in the piece, with their line feeds.
  std::optional<Range> next_hit(size_t from);
  std::optional<Range> next_run_of_hits();
  bool select_each(Range lines);
  bool select(Range lines);
  bool give_after(size_t end);
  bool give_before(size_t end);
  bool give(Range lines, bool is_context);
  bool give(Lines lines);
  void hold_tail();

  const regex::Regex& regex_;
  const LineRules rules_;
  const Sink::Needs needs_;
  const bool spans_lines_;
  Sink& sink_;
  std::string& out_;

  FileReport file_;
  bool watches_for_nul_ = false;
  uint64_t selections_ = 0;
  uint64_t after_left_ = 0;
  uint64_t given_end_ = 0;   // the offset after the last line given
  std::string held_;         // the last lines before the piece, which may yet be context
  size_t trimmed_size_ = 0;  // of `held_`, when it was last trimmed

  Piece piece_;
  size_t visited_ = 0;  // lines before this are given, or never will be
  size_t counted_ = 0;  // where the line `number_` starts
  uint64_t number_ = 0;
  std::vector<Range> spanning_;  // all the matches of a regex that spans lines
  size_t next_spanning_ = 0;
  std::vector<Range> matches_;
};

}  // namespace lode::grep
