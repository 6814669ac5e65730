#include "query/line_reader.h"

#include <algorithm>

#include "index/definition_format.h"
#include "query/text_clause.h"
#include "text/cutting.h"

namespace lode::query {

void LineReader::read(index::FileId file, const Visit& visit) {
  document_ = search_.context().snapshot.document(file);
  clauses_.clear();
  for (const Search::Shown& shown : search_.shown()) {
    if (shown.clause->candidates().any(document_)) clauses_.push_back(shown.clause);
  }
  shown_ = last_match_ = 0;
  context_line_.reset();

  for (auto blocks = next_passage(document_.blocks.begin); blocks; blocks = next_passage(blocks->end)) {
    search_.context().check_stop();
    passage_.load(*document_.segment, *blocks);
    found_.clear();
    functions_.clear();
    definitions_passed_ = 0;
    for (const TextClause* clause : clauses_) {
      if (clause->candidates()[document_.segment_number].any(blocks->begin, blocks->end))
        clause->find(passage_, options_.ranges ? Wanted::All : Wanted::Lines, found_);
    }
    if (!show_matches(visit)) return;
  }
  if (last_match_ > 0)
    show_context(std::min<uint64_t>(uint64_t{last_match_} + options_.after, document_.lines()), visit);
}

std::optional<index::BlockRange> LineReader::next_passage(uint32_t from) const {
  const uint32_t last = document_.blocks.end;
  uint32_t begin = last;
  for (const TextClause* clause : clauses_)
    begin = clause->candidates()[document_.segment_number].next(from, begin);
  if (begin == last) return std::nullopt;
  uint32_t end = begin + 1;
  const auto goes_on = [&](const TextClause* clause) {
    return clause->joins()[document_.segment_number].contains(end - 1);
  };
  while (end < last && std::ranges::any_of(clauses_, goes_on)) ++end;
  return index::BlockRange{begin, end};
}

bool LineReader::show_matches(const Visit& visit) {
  if (!std::ranges::is_sorted(found_, {}, &Range::begin)) std::ranges::sort(found_, {}, &Range::begin);
  index::LineCursor cursor(passage_);
  size_t reach = 0;  // of the matches so far, one of which may span lines
  for (auto next = found_.begin(); next != found_.end() || (reach > cursor.end() + 1 && !cursor.is_last());) {
    reach > cursor.end() + 1 ? cursor.next() : cursor.seek_offset(next->begin);
    const std::string_view text = text::without_return(cursor.line());
    marks_.clear();
    const auto mark = [&](size_t begin, size_t end) {
      const Range range{begin - cursor.begin(), std::min(end - cursor.begin(), text.size())};
      if (!marks_.empty() && range.begin < marks_.back().end) {
        marks_.back().end = std::max(marks_.back().end, range.end);
      } else if (range.begin < range.end) {
        marks_.push_back(range);
      }
    };
    if (reach > cursor.begin()) mark(cursor.begin(), reach);
    for (; next != found_.end() && (next->begin <= cursor.end() || cursor.is_last()); ++next) {
      mark(next->begin, next->end);
      reach = std::max(reach, next->end);
    }

    Line line{.number = cursor.number(), .text = text, .ranges = marks_};
    if (last_match_ > 0 &&
        !show_context(std::min<uint64_t>(uint64_t{last_match_} + options_.after, line.number - 1), visit))
      return false;
    shown_ = std::max(shown_, line.number - 1 - std::min(line.number - 1, options_.before));
    if (!show_context(line.number - 1, visit)) return false;
    if (options_.definitions) annotate(line);
    shown_ = last_match_ = line.number;
    if (!visit(line)) return false;
  }
  return true;
}

bool LineReader::show_context(uint32_t until, const Visit& visit) {
  while (shown_ < until) {
    ++shown_;
    if (context_line_) context_line_->seek_line(shown_);
    if (!context_line_ || context_line_->number() != shown_) {
      context_.load(*document_.segment, document_.segment->block_of_line(document_.blocks, shown_));
      context_line_.emplace(context_).seek_line(shown_);
    }
    if (!visit({.number = shown_, .text = text::without_return(context_line_->line()), .is_context = true}))
      return false;
  }
  return true;
}

void LineReader::annotate(Line& line) {
  constexpr size_t kMostMarks = 64;  // a minified file is one line, with thousands of both
  const auto marks = line.ranges.first(std::min(kMostMarks, line.ranges.size()));
  for (const symbols::Definition& definition : passage_.definitions().subspan(definitions_passed_)) {
    if (definition.line > line.number) break;
    ++definitions_passed_;
    const auto names_it = [&](Range mark) {
      return line.text.substr(mark.begin, mark.end - mark.begin).ends_with(definition.name);
    };
    if (line.definition == nullptr && definition.line == line.number &&
        (marks.empty() || std::ranges::any_of(marks, names_it)))
      line.definition = &definition;
    if (definition.last_line >= line.number && index::is_function_body(definition))
      functions_.push_back(&definition);
  }
  while (!functions_.empty() && functions_.back()->last_line < line.number) functions_.pop_back();
  if (!functions_.empty()) line.scope = functions_.back();
}

}  // namespace lode::query
