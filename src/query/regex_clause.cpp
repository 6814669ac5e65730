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

  void find(index::Passage& passage, bool first_only, std::vector<Range>& ranges) const override {
    const std::string_view text = passage.text();
    const size_t had = ranges.size();
    std::vector<Range> found;
    const auto add_matches = [&](Range part) {
      found.clear();
      regex_.find_all(text.substr(part.begin, part.end - part.begin), found);
      for (const auto [begin, end] : found) {
        if (is_in_region(passage, part.begin + begin))
          ranges.push_back({part.begin + begin, part.begin + end});
      }
    };
    if (regex_.spans_lines()) return add_matches({0, text.size()});
    for (size_t from = 0; from < text.size() && !(first_only && ranges.size() > had);) {
      const std::optional<Range> line = regex_.find_line(text, from);
      if (!line) break;
      add_matches(*line);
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
