// An `ir:` term.

#include <algorithm>

#include "ir/pattern.h"
#include "query/narrow.h"
#include "query/text_clause.h"

namespace lode::query {
namespace {

class IrClause : public TextClause {
 public:
  IrClause(const Context& context, const Node& term) : TextClause(context, term), pattern_(term.whole.text) {
    for (const index::FileId file :
         files_with_features(context.snapshot, pattern_.features(), context.scope)) {
      const index::Document document = context.snapshot.document(file);
      if (document.segment == nullptr || document.blocks.begin == document.blocks.end) continue;
      candidates_.edit(document.segment_number).insert(document.blocks.begin, document.blocks.end);
    }
    joins_ = candidates_;
    settle();
  }

  void find(index::Passage& passage, Wanted /*wanted*/, std::vector<Range>& ranges) const override {
    index::LineCursor cursor(passage);
    ir::Matcher(pattern_).match(passage.segment().facts_of(passage.content()), [&](const ir::Hit& hit) {
      cursor.seek_line(hit.line);
      const size_t indent = std::min(cursor.line().find_first_not_of(" \t"), cursor.line().size());
      ranges.push_back({cursor.begin() + indent, cursor.end()});
    });
  }

 private:
  bool holds_in(const index::Document& document, index::Passage& /*passage*/) const override {
    context_.check_stop();
    return ir::Matcher(pattern_).count(document.segment->facts_of(document.content)) > 0;
  }

  ir::Pattern pattern_;
};

}  // namespace

std::unique_ptr<TextClause> make_ir_clause(const Context& context, const Node& term) {
  return std::make_unique<IrClause>(context, term);
}

}  // namespace lode::query
