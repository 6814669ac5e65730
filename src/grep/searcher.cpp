#include "grep/searcher.h"

#include <algorithm>

#include "regex/scan.h"
#include "text/cutting.h"

namespace lode::grep {
namespace {

using text::line_start;

// Just past the line that holds `at`.
size_t next_line(std::string_view text, size_t at) {
  return std::min(text::line_end(text, at) + 1, text.size());
}

struct Tail {
  size_t start;
  uint64_t lines;
};

// The last `most` lines from `floor` to `end`, or as many as there are.
Tail last_lines(std::string_view text, size_t floor, size_t end, uint64_t most) {
  Tail tail{end, 0};
  for (; tail.start > floor && tail.lines < most; ++tail.lines)
    tail.start = line_start(text, floor, tail.start - 1);
  return tail;
}

}  // namespace

Searcher::Searcher(const regex::Regex& regex, const LineRules& rules, Sink& sink, std::string& out)
    : regex_(regex),
      rules_(rules),
      needs_(sink.needs()),
      spans_lines_(regex.spans_lines()),
      sink_(sink),
      out_(out) {}

void Searcher::begin(std::string_view path, bool watches_for_nul) {
  file_ = {.path = path};
  watches_for_nul_ = watches_for_nul;
  selections_ = after_left_ = given_end_ = 0;
  held_.clear();
}

bool Searcher::feed(const Piece& piece) {
  if (piece.offset != file_.bytes) held_.clear();
  piece_ = piece;
  visited_ = counted_ = 0;
  number_ = piece.line;
  if (spans_lines_) {
    spanning_.clear();
    next_spanning_ = 0;
    regex_.find_all(piece.text, spanning_);
  }

  const size_t size = piece.text.size();
  bool wanted = true;
  for (size_t from = 0; wanted && from < size;) {
    const Range hit = (spans_lines_ ? next_run_of_hits() : next_hit(from)).value_or(Range{size, size});
    wanted = rules_.invert ? select_each({from, hit.begin}) : hit.begin == size || select(hit);
    from = hit.end;
  }
  wanted = wanted && give_after(size);
  if (wanted && rules_.before > 0) hold_tail();
  file_.bytes = piece.offset + (wanted ? size : visited_);
  return wanted;
}

std::optional<regex::Range> Searcher::next_hit(size_t from) {
  std::optional<Range> line =
      regex_.find_line(piece_.text, from, needs_.ranges && !rules_.invert ? &matches_ : nullptr);
  if (line && line->end < piece_.text.size()) ++line->end;
  return line;
}

// The lines of the next match, and of each that follows on the same or the next line.
std::optional<regex::Range> Searcher::next_run_of_hits() {
  const std::string_view text = piece_.text;
  std::optional<Range> run;
  matches_.clear();
  for (; next_spanning_ < spanning_.size(); ++next_spanning_) {
    const Range match = spanning_[next_spanning_];
    if (match.begin == text.size() && text.ends_with('\n')) break;
    if (!run) {
      const size_t start = line_start(text, 0, match.begin);
      run = {start, start};
    } else if (match.begin > run->end && line_start(text, run->end, match.begin) > run->end) {
      break;
    }
    const size_t last = match.end - (match.end > match.begin ? 1 : 0);
    if (last >= run->end) run->end = next_line(text, last);
    if (needs_.ranges) matches_.push_back({match.begin - run->begin, match.end - run->begin});
  }
  return run;
}

bool Searcher::select_each(Range lines) {
  if (needs_.only_counts && rules_.max_count == UINT64_MAX && lines.begin < lines.end) {
    file_.lines += regex::count_line_feeds(piece_.text.substr(lines.begin, lines.end - lines.begin - 1));
    return select(lines);
  }
  for (size_t start = lines.begin; start < lines.end; start = visited_) {
    if (!select({start, next_line(piece_.text, start)})) return false;
  }
  return true;
}

bool Searcher::select(Range lines) {
  if (after_left_ > 0 && !give_after(lines.begin)) return false;
  if (rules_.before > 0 && !give_before(lines.begin)) return false;
  // Past the limit, a selected line comes only as part of the last one's context.
  after_left_ = ++selections_ > rules_.max_count ? after_left_ - 1 : rules_.after;
  return give(lines, false);
}

bool Searcher::give_after(size_t end) {
  while (after_left_ > 0 && visited_ < end) {
    --after_left_;
    if (!give({visited_, next_line(piece_.text, visited_)}, true)) return false;
  }
  return true;
}

bool Searcher::give_before(size_t end) {
  const Tail near = last_lines(piece_.text, visited_, end, rules_.before);
  for (Tail far = last_lines(held_, 0, held_.size(), rules_.before - near.lines); far.lines > 0;
       --far.lines) {
    const std::string_view rest = std::string_view(held_).substr(far.start);
    const std::string_view line = rest.substr(0, next_line(rest, 0));
    if (!give({line, piece_.line - far.lines, piece_.offset - rest.size(), true})) return false;
    far.start += line.size();
  }
  held_.clear();
  for (visited_ = near.start; visited_ < end;) {
    if (!give({visited_, next_line(piece_.text, visited_)}, true)) return false;
  }
  return true;
}

bool Searcher::give(Range lines, bool is_context) {
  if (needs_.line_numbers) {
    if (lines.begin > counted_)
      number_ += regex::count_line_feeds(piece_.text.substr(counted_, lines.begin - counted_));
    counted_ = lines.begin;
  }
  visited_ = lines.end;
  return give({piece_.text.substr(lines.begin, lines.end - lines.begin), number_, piece_.offset + lines.begin,
               is_context});
}

bool Searcher::give(Lines lines) {
  const bool is_hit = lines.is_context == rules_.invert;
  const bool is_run = spans_lines_ && is_hit && !lines.is_context;
  if (needs_.ranges && is_hit) {
    if (rules_.invert) {
      matches_.clear();
      regex_.find_all(lines.text.substr(0, lines.text.size() - (lines.text.ends_with('\n') ? 1 : 0)),
                      matches_);
    }
    lines.matches = matches_;
  }
  if (!lines.is_context) {
    file_.lines += 1 + (is_run ? regex::count_line_feeds(lines.text.substr(0, lines.text.size() - 1)) : 0);
    file_.matches += lines.matches.size();
  }
  if (watches_for_nul_ && !file_.binary_at) {
    if (const size_t nul = lines.text.find('\0'); nul != std::string_view::npos)
      file_.binary_at = lines.offset + nul;
  }
  lines.is_first = given_end_ == 0;
  lines.follows_gap = !lines.is_first && lines.offset > given_end_;
  given_end_ = lines.offset + lines.text.size();
  return sink_.add(file_, lines, out_) && (selections_ < rules_.max_count || after_left_ > 0);
}

void Searcher::hold_tail() {
  const Tail near = last_lines(piece_.text, visited_, piece_.text.size(), rules_.before);
  if (near.lines == rules_.before) {
    held_.clear();
  } else if (held_.size() > 2 * trimmed_size_) {  // seldom, so that a large -B takes linear time
    held_.erase(0, last_lines(held_, 0, held_.size(), rules_.before - near.lines).start);
    trimmed_size_ = held_.size();
  }
  held_ += piece_.text.substr(near.start);
}

}  // namespace lode::grep
