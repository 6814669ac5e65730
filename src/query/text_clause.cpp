#include "query/text_clause.h"

#include <algorithm>
#include <bit>

#include "base/parallel.h"

namespace lode::query {

using index::FileId;
using index::FileSet;

TextClause::TextClause(const Context& context, const Node& term)
    : context_(context),
      region_(term.modifiers.region),
      candidates_(context.snapshot),
      joins_(context.snapshot),
      sure_(context.snapshot),
      as_typed_(context.snapshot),
      defining_(context.snapshot),
      mainly_defining_(context.snapshot) {
  context.check_stop();
}

FileSet TextClause::matches(const FileSet& within) const {
  FileSet files = files_ & within;
  if (!sure_) return files;
  const FileSet unsure = files - sure_->files(files);
  if (!unsure.any()) return files;

  // Files that share a content are neighbours in `holders`, and it is read once for them all.
  const index::Snapshot& snapshot = context_.snapshot;
  std::vector<FileId> holders;
  std::vector<size_t> starts;
  for (size_t segment = 0; segment < snapshot.segments().size(); ++segment) {
    size_t last = SIZE_MAX;
    snapshot.each_holder(segment, candidates_.contents(segment), [&](size_t content, FileId file) {
      if (!unsure.contains(file)) return;
      if (std::exchange(last, content) != content) starts.push_back(holders.size());
      holders.push_back(file);
    });
  }
  std::vector<char> holds(starts.size());
  const size_t batch = std::clamp<size_t>(starts.size() / 64, 1, 64);
  parallel_if_slow((starts.size() + batch - 1) / batch, [&](size_t number, size_t) {
    const size_t end = std::min(starts.size(), (number + 1) * batch);
    index::Passage passage;
    index::Document next = snapshot.document(holders[starts[number * batch]]);
    for (size_t i = number * batch; i < end; ++i) {
      const index::Document document = next;
      if (i + 1 < end) next = snapshot.document(holders[starts[i + 1]]);
      prefetch_next(next, candidates_[next.segment_number]);
      holds[i] = holds_in(document, passage) ? 1 : 0;
    }
  });
  starts.push_back(holders.size());
  for (size_t i = 0; i < holds.size(); ++i) {
    for (size_t at = starts[i]; holds[i] == 0 && at < starts[i + 1]; ++at) files.erase(holders[at]);
  }
  return files;
}

bool TextClause::holds_in(const index::Document& document, index::Passage& passage) const {
  const Bitset& candidates = candidates_[document.segment_number];
  const Bitset& joins = joins_[document.segment_number];
  const uint32_t last = document.blocks.end;
  std::vector<Range> ranges;
  for (uint32_t begin = document.blocks.begin;
       ranges.empty() && (begin = candidates.next(begin, last)) < last;) {
    context_.check_stop();
    uint32_t end = begin + 1;
    while (end < last && joins.contains(end - 1)) ++end;
    prefetch_next(document, candidates, end);
    passage.load(*document.segment, {std::exchange(begin, end), end});
    find(passage, Wanted::Any, ranges);
  }
  return !ranges.empty();
}

// How far candidates are narrowed depends on the whole index. So within limits, only what is sure counts.
FileSet TextClause::weighed(const FileSet& within) const {
  return context_.snapshot.limits() != nullptr ? matches(within) : files_ & within;
}

float TextClause::weight(const index::Document& document) const {
  const size_t blocks = sure_ && context_.snapshot.limits() != nullptr
                            ? std::max<size_t>(sure_->count(document), 1)
                            : candidates_.count(document);
  if (blocks == 0) return 0;
  // Each step outweighs all below it. Last come the blocks that match, and their share of the file.
  const auto spread =
      static_cast<float>(blocks) / static_cast<float>(document.blocks.end - document.blocks.begin);
  return (mainly_defining_.any(document) ? 800.0F
          : defining_.any(document)      ? 400.0F
                                         : 0) +
         (as_typed_.any(document) ? 200.0F : 0) + static_cast<float>(std::bit_width(blocks)) + 2 * spread;
}

bool TextClause::is_in_region(index::Passage& passage, size_t offset) const {
  return !region_ || region_at(passage, offset) == *region_;
}

size_t TextClause::next_in_region(index::Passage& passage, size_t from) const {
  if (!region_) return from;
  const std::span<const text::Span> spans = passage.spans();
  for (auto span = std::ranges::upper_bound(spans, from, {}, &text::Span::end); span != spans.end(); ++span) {
    if (span->region == region_) return std::max<size_t>(from, span->begin);
    if (region_ == text::Region::Code && from < span->begin) break;
    from = span->end;
  }
  return region_ == text::Region::Code ? from : std::string_view::npos;
}

text::Region region_at(index::Passage& passage, size_t offset) {
  const std::span<const text::Span> spans = passage.spans();
  const auto span = std::ranges::upper_bound(spans, offset, {}, &text::Span::end);
  return span != spans.end() && span->begin <= offset ? span->region : text::Region::Code;
}

}  // namespace lode::query
