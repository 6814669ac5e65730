#include "browse/hits.h"

#include <algorithm>
#include <map>
#include <mutex>

#include "base/parallel.h"
#include "browse/files.h"
#include "grep/search.h"
#include "query/ir_files.h"
#include "text/cutting.h"

namespace lode::browse {
namespace {

using index::FileId;

// Hits are counted in every file, and then read from just those on the page.
using Counts = std::map<FileId, size_t>;
// Which of each file's hits are on the page.
using Windows = std::map<FileId, Paging>;

template <typename Hit>
Windows lay_out(const Counts& counts, Paging paging, Hits<Hit>& hits) {
  Windows windows;
  for (const auto& [file, count] : counts) {
    const size_t begin = std::max(hits.total, paging.start);
    const size_t end = std::min(hits.total + count, paging.end());
    if (begin < end) windows[file] = {begin - hits.total, end - begin};
    hits.total += count;
  }
  hits.files = counts.size();
  return windows;
}

struct Collected {
  std::mutex mutex;
  Counts counts;
  std::map<FileId, std::vector<GrepLine>> lines;
};

// Counts each file's hits; or, given windows, keeps the hits in them, with their context.
class Collector : public grep::Sink {
 public:
  Collector(const View& view, const Windows* windows, Collected& collected)
      : view_(view), windows_(windows), collected_(collected) {}

  Needs needs() const override {
    return {.line_numbers = windows_ != nullptr, .ranges = windows_ != nullptr};
  }
  std::unique_ptr<Sink> clone() const override { return std::make_unique<Collector>(*this); }

  bool add(const grep::FileReport& file, const grep::Lines& lines, std::string& /*out*/) override {
    if (windows_ != nullptr) {
      if (lines.is_first) id_ = *view_.snapshot.find(file.path);
      const Paging window = windows_->at(id_);
      if (count_ == window.end() && (!lines.is_context || lines.follows_gap)) return false;
      if (count_ >= window.start) keep(lines);
    }
    count_ += lines.is_context ? 0 : 1;
    return true;
  }

  void end(const grep::FileReport& file, std::string& /*out*/) override {
    if (count_ == 0) return;
    const FileId id = *view_.snapshot.find(file.path);
    const std::scoped_lock guard(collected_.mutex);
    collected_.counts[id] = std::exchange(count_, 0);
    if (windows_ != nullptr) collected_.lines[id] = std::exchange(kept_, {});
  }

 private:
  void keep(const grep::Lines& lines) {
    std::string_view text = lines.text;
    if (text.ends_with('\n')) text.remove_suffix(1);
    text = text::without_return(text);
    GrepLine& line = kept_.emplace_back(GrepLine{id_, lines.number, std::string(text), {}, lines.is_context});
    for (const auto [begin, end] : lines.matches) {
      if (begin < std::min(end, text.size())) line.ranges.push_back({begin, std::min(end, text.size())});
    }
  }

  const View& view_;
  const Windows* windows_;
  Collected& collected_;
  FileId id_ = 0;
  size_t count_ = 0;
  std::vector<GrepLine> kept_;
};

}  // namespace

Hits<GrepLine> grep_hits(const View& view, const GrepQuery& query, Paging paging) {
  const regex::Regex regex(query.pattern, query.options);
  grep::Request request{.regex = &regex, .lines = {.invert = query.invert}, .filter = query.filter};
  request.stop = view.stop;
  Collected collected;
  const auto search = [&](const index::FileSet& files, const Windows* windows) {
    grep::search(view.snapshot, files, request, Collector(view, windows, collected), [](std::string_view) {});
  };
  search(view.files_under(query.folder), nullptr);

  Hits<GrepLine> hits;
  const Windows windows = lay_out(collected.counts, paging, hits);
  index::FileSet on_page(view.snapshot.id_count());
  for (const auto& [file, window] : windows) on_page.insert(file);
  request.lines.before = query.surround.before;
  request.lines.after = query.surround.after;
  search(on_page, &windows);
  for (auto& [file, lines] : collected.lines) std::ranges::move(lines, std::back_inserter(hits.page));
  return hits;
}

Hits<PatternHit> pattern_hits(const View& view, const ir::Pattern& pattern, const index::FileSet& files,
                              Paging paging) {
  const std::vector<FileId> candidates = query::files_for(view.snapshot, pattern, files);
  std::vector<ir::Matcher> matchers;
  while (matchers.size() < core_count()) matchers.emplace_back(pattern);
  std::vector<size_t> found(candidates.size());
  parallel_if_slow(candidates.size(), [&](size_t i, size_t worker) {
    view.check_stop();
    std::string storage;
    found[i] = matchers[worker].count(query::facts_of(view.snapshot.document(candidates[i]), storage));
  });
  Counts counts;
  for (size_t i = 0; i < candidates.size(); ++i) {
    if (found[i] > 0) counts.emplace_hint(counts.end(), candidates[i], found[i]);
  }

  Hits<PatternHit> hits;
  for (const auto& [file, window] : lay_out(counts, paging, hits)) {
    std::string storage;
    size_t seen = 0;
    matchers[0].match(query::facts_of(view.snapshot.document(file), storage), [&](const ir::Hit& hit) {
      ++seen;
      if (seen <= window.start || seen > window.end()) return;
      hits.page.push_back(
          {file, hit.line, std::string(hit.function), {hit.bindings.begin(), hit.bindings.end()}});
      each_line(view, file, hit.line, hit.line, [&](uint32_t, std::string_view text) {
        hits.page.back().text = text;
        return false;
      });
    });
  }
  return hits;
}

}  // namespace lode::browse
