#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "index/passage.h"
#include "query/search.h"
#include "regex/regex.h"
#include "symbols/definition.h"

namespace lode::query {

// A line to show. It lasts until the next.
struct Line {
  uint32_t number = 0;
  std::string_view text;                 // whole, without its line end
  bool is_context = false;               // it is only near a match
  std::span<const regex::Range> ranges;  // in order, apart and not empty

  // With LineOptions::definitions, for a match:
  const symbols::Definition* scope = nullptr;       // the function that it is in
  const symbols::Definition* definition = nullptr;  // what the marked text defines
};

struct LineOptions {
  uint32_t before = 0;
  uint32_t after = 0;
  bool definitions = false;
  bool ranges = true;  // else a line may lack some or all of its own
};

// Reads the lines that hold a search's positive terms, in one file after another. For one thread.
class LineReader {
 public:
  // Returns whether to go on. Only as much of the file is read as is asked for.
  using Visit = std::function<bool(const Line&)>;

  explicit LineReader(const Search& search, LineOptions options = {}) : search_(search), options_(options) {}

  // In order. The file need not match the query as a whole.
  void read(index::FileId file, const Visit& visit);

  // During a visit to a match: the passage whose text holds its line.
  index::Passage& passage() { return passage_; }

 private:
  std::optional<index::BlockRange> next_passage(uint32_t from) const;
  bool show_matches(const Visit& visit);
  bool show_context(uint32_t until, const Visit& visit);
  void annotate(Line& line);

  const Search& search_;
  LineOptions options_;

  // For the file in hand.
  index::Document document_;
  std::vector<const TextClause*> clauses_;
  index::Passage passage_, context_;
  std::optional<index::LineCursor> context_line_;
  std::vector<regex::Range> found_, marks_;
  uint32_t shown_ = 0;       // the last line that was
  uint32_t last_match_ = 0;  // its line

  // For the passage in hand.
  size_t definitions_passed_ = 0;
  std::vector<const symbols::Definition*> functions_;  // those of them that may still be open
};

}  // namespace lode::query
