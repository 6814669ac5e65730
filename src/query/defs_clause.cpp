// A `defs:` term.

#include <algorithm>

#include "base/parallel.h"
#include "query/kinds.h"
#include "query/text_clause.h"
#include "query/word_test.h"
#include "query/words.h"

namespace lode::query {
namespace {

using symbols::Definition;

// Languages differ in what stands between the parts of a scope.
std::string plain_scope(std::string_view scope) {
  std::string plain;
  for (size_t at = 0; at < scope.size(); ++at) {
    const bool is_double = scope.substr(at).starts_with("::");
    plain += is_double || scope[at] == '\\' ? '.' : scope[at];
    at += is_double ? 1 : 0;
  }
  return plain;
}

// One way to read the term.
struct Reading {
  WordTest name;
  std::optional<WordTest> scope;  // the definition's own, or an end of it
  bool is_ir_name = false;        // it was written with LLVM's sigil

  bool accepts(const Definition& definition, const text::Language& language) const {
    if (!name.accepts(definition.name) || (is_ir_name && !index::is_ir(language))) return false;
    if (!scope) return true;
    const std::string plain = plain_scope(definition.scope);
    for (size_t at = 0; !scope->accepts(std::string_view(plain).substr(at)); ++at) {
      at = plain.find('.', at);
      if (at == plain.npos) return false;
    }
    return true;
  }
};

// ctags writes C++'s `operator==` with a space.
Word as_ctags_spells(Word word) {
  constexpr std::string_view kOperator = "operator";
  const size_t at = word.text.rfind(kOperator);
  if (word.form != Word::Form::Exact || at == word.text.npos) return word;
  const size_t end = at + kOperator.size();
  if ((at == 0 || word.text[at - 1] == ':' || word.text[at - 1] == '.') && end < word.text.size() &&
      word.text.find_first_not_of("!%&()*+,-/<=>[]^|~", end) == word.text.npos)
    word.text.insert(end, " ");
  return word;
}

std::vector<Reading> readings_of(const Node& term) {
  const Word whole = as_ctags_spells(term.whole);
  std::vector<Reading> readings{{WordTest(whole, term.ignores_case())}};
  if (whole.text != term.whole.text) readings.push_back({WordTest(term.whole, term.ignores_case())});
  if (whole.form != Word::Form::Exact && whole.form != Word::Form::Wildcard) return readings;
  const auto test_of = [&](std::string_view part) {
    return WordTest(whole.form == Word::Form::Exact ? Word{.text = std::string(part)} : word_of(part),
                    term.ignores_case());
  };
  const std::string_view text = whole.text;
  if (text.size() > 1 && (text[0] == '@' || text[0] == '%'))
    readings.push_back({test_of(text.substr(1)), std::nullopt, true});
  const size_t colons = text.rfind("::");
  const size_t split = colons != text.npos ? colons : text.rfind('.');
  const size_t name = split + (colons != text.npos ? 2 : 1);
  if (split == text.npos || name == text.size()) return readings;
  readings.push_back({test_of(text.substr(name))});
  if (split > 0) readings.back().scope = test_of(plain_scope(text.substr(0, split)));
  return readings;
}

class DefsClause : public TextClause {
 public:
  DefsClause(const Context& context, const Node& term)
      : TextClause(context, term), readings_(readings_of(term)) {
    for (const std::string& kind : term.modifiers.kinds)
      std::ranges::move(names_of_kind(kind), std::back_inserter(kinds_));
    parallel_if_slow(context.snapshot.segments().size(), [&](size_t segment, size_t) {
      for (const Reading& reading : readings_) look_up(segment, reading.name);
    });
    settle();
  }

  void find(index::Passage& passage, Wanted wanted, std::vector<Range>& ranges) const override {
    const std::string_view text = passage.text();
    index::LineCursor cursor(passage);
    // A minified line has thousands of odd names. Once this much has been searched, the rest go unmarked.
    size_t allowance = 64 * text.size();
    for (const Definition& definition : passage.definitions()) {
      if (definition.line < passage.first_line() || !accepts(definition, passage.language())) continue;
      const char* name = definition.name.data();
      if (std::less_equal()(text.begin(), name) && std::less()(name, text.end())) {
        const auto offset = static_cast<size_t>(name - text.data());
        ranges.push_back({offset, offset + definition.name.size()});
      } else {
        // An odd name may be spelled otherwise on its line, as `operator ==` is.
        cursor.seek_line(definition.line);
        const std::string_view line = cursor.line().substr(0, allowance);
        const size_t column = line.find(definition.name);
        allowance -= std::min(column, line.size());
        const size_t offset = cursor.begin() + (column == text.npos ? 0 : column);
        ranges.push_back({offset, offset + (column == text.npos ? 0 : definition.name.size())});
      }
      if (wanted == Wanted::Any) return;
    }
  }

 private:
  bool accepts(const Definition& definition, const text::Language& language) const {
    const auto is_its_kind = [&](std::string_view kind) {
      return std::ranges::equal(definition.kind, kind, {}, text::to_lower);
    };
    return (kinds_.empty() || std::ranges::any_of(kinds_, is_its_kind)) &&
           std::ranges::any_of(readings_,
                               [&](const Reading& reading) { return reading.accepts(definition, language); });
  }

  // A name that is not odd is a word of the text, so the lexicons expand a wildcard.
  void look_up(size_t number, const WordTest& test) {
    const index::Segment& segment = *context_.snapshot.segments()[number];
    const auto add = [&](std::string_view name) {
      if (!test.accepts(name)) return;
      for (const index::DefinitionTable& table : segment.definitions()) {
        table.find(name, [&](uint32_t block, bool is_main) {
          candidates_.edit(number).insert(block);
          if (is_main) mainly_defining_.edit(number).insert(block);
        });
      }
    };
    if (test.is_exact()) return add(test.word().text);
    for (const index::DefinitionTable& table : segment.definitions()) table.each_odd_name(add);
    for (const index::Fragment& fragment : test.cover()) {
      if (fragment.choices.empty() && test.word().text == "*")
        return candidates_.edit(number).insert(0, segment.block_count());
      const index::Shape shape(fragment);
      for (const index::Lexicon& lexicon : segment.lexicons()) {
        context_.check_stop();
        lexicon.scan(shape, [&](std::string_view term, const index::Postings&) { add(term); });
      }
    }
  }

  std::vector<Reading> readings_;
  std::vector<std::string> kinds_;
};

}  // namespace

std::unique_ptr<TextClause> make_defs_clause(const Context& context, const Node& term) {
  return std::make_unique<DefsClause>(context, term);
}

}  // namespace lode::query
