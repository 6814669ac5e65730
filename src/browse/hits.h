// Pages of the hits of a regex or an IR pattern, in path order.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "browse/results.h"
#include "browse/view.h"
#include "grep/filter.h"
#include "ir/pattern.h"
#include "regex/regex.h"

namespace lode::browse {

template <typename Hit>
struct Hits {
  std::vector<Hit> page;
  size_t total = 0;  // exact
  size_t files = 0;  // that have any
};

// Lines of context.
struct Surround {
  uint32_t before = 0;
  uint32_t after = 0;
};

struct GrepQuery {
  std::string_view pattern;
  regex::Options options;
  grep::Filter filter;
  std::string_view folder;  // or one file
  bool invert = false;
  Surround surround;
};

// A line; or, where a match spans lines, a run of them.
struct GrepLine {
  index::FileId file;
  uint64_t line;
  std::string text;  // without its last line end
  std::vector<regex::Range> ranges;
  bool is_context;  // such a line is on the page, but not counted
};

Hits<GrepLine> grep_hits(const View& view, const GrepQuery& query, Paging paging);

struct PatternHit {
  index::FileId file;
  uint32_t line;
  std::string function;               // without its sigil
  std::vector<std::string> bindings;  // one for each of Pattern::variables()
  std::string text;                   // its line
};

Hits<PatternHit> pattern_hits(const View& view, const ir::Pattern& pattern, const index::FileSet& files,
                              Paging paging);

}  // namespace lode::browse
