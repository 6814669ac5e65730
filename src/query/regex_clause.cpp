// A `text:` or `re:` term.

#include "query/narrow.h"
#include "query/text_clause.h"
#include "query/word_test.h"

namespace lode::query {
namespace {

class RegexClause : public TextClause {
 public:
  RegexClause(const Context& context, const Node& term) : TextClause(context, term), regex_(regex_of(term)) {
    candidates_ = candidates_for(context.snapshot, regex_, context.scope).blocks;
    if (regex_.spans_lines()) joins_ = candidates_;
    settle();
  }

  void find(index::Passage& passage, Wanted wanted, std::vector<Range>& ranges) const override {
    const std::string_view text = passage.text();
    const size_t had = ranges.size();
    std::vector<Range> found;
    const auto add_found = [&](size_t offset) {
      for (const auto [begin, end] : found) {
        if (is_in_region(passage, offset + begin)) ranges.push_back({offset + begin, offset + end});
      }
    };
    if (regex_.spans_lines()) {
      regex_.find_all(text, found);
      return add_found(0);
    }
    const bool needs_matches = wanted == Wanted::All || region_;
    for (size_t from = 0; from < text.size() && (wanted != Wanted::Any || ranges.size() == had);) {
      const std::optional<Range> line = regex_.find_line(text, from, needs_matches ? &found : nullptr);
      if (!line) break;
      needs_matches ? add_found(line->begin) : ranges.push_back({line->begin, line->begin});
      from = line->end + 1;
    }
  }

 private:
  regex::Regex regex_;
};

}  // namespace

std::unique_ptr<TextClause> make_regex_clause(const Context& context, const Node& term) {
  return std::make_unique<RegexClause>(context, term);
}

}  // namespace lode::query
