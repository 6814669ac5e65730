// A word or a phrase of the `full` or `refs` field.

#include <algorithm>

#include "query/phrase.h"
#include "query/phrase_blocks.h"
#include "query/text_clause.h"
#include "query/word_blocks.h"
#include "query/word_lookup.h"
#include "text/tokenizer.h"
#include "text/unicode.h"

namespace lode::query {
namespace {

using text::Region;

bool is_ir_name_byte(char byte) {
  return text::is_word_byte(byte) || byte == '.' || byte == '-' || byte == '$';
}

class TokenClause : public TextClause {
 public:
  TokenClause(const Context& context, const Node& term)
      : TextClause(context, term),
        words_(tests_of(term)),
        slop_(words_.size() > 1 ? term.slop : 0),
        is_reference_(term.field == Field::Refs),
        is_ir_name_(is_reference_ && words_.size() > 1 &&
                    std::string_view("%@!#$").find(term.whole.text[0]) != std::string::npos),
        anchor_(Anchor::of(words_, rarest_word(context.snapshot, words_))) {
    if (words_.size() == 1 && !is_decimal(words_[0])) {
      WordBlocks blocks = find_word_blocks(context, words_[0], is_reference_, region_);
      const bool are_all_sure = blocks.sure.count() == blocks.candidates.count();
      candidates_ = std::move(blocks.candidates);
      sure_ = are_all_sure ? std::nullopt : std::optional(std::move(blocks.sure));
      as_typed_ = std::move(blocks.as_typed);
    } else {
      if (slop_ == 0) anchor_.require_neighbours(words_);
      find_phrase_blocks(context, words_, slop_, anchor_.word(), candidates_, joins_);
    }
    if (term.whole.form == Word::Form::Exact) look_up_definitions(term.whole.text);
    settle();
  }

  void find(index::Passage& passage, bool first_only, std::vector<Range>& ranges) const override {
    const std::string_view text = passage.text();
    const size_t had = ranges.size();
    PhraseMatcher matcher(words_, slop_);
    const PhraseMatcher::Found mark = [&](std::span<const std::string_view> tokens) {
      return !add_match(passage, tokens, ranges) || !first_only;
    };

    // Only the tokens within reach of an anchor are read. With none, that is all of them.
    const bool has_anchor = anchor_.works_in(passage.is_ascii());
    const size_t before = anchor_.word() + slop_;
    const size_t after = words_.size() - 1 - anchor_.word() + slop_;
    size_t read = 0;
    for (size_t anchor = has_anchor ? anchor_.find(text, 0) : 0; anchor < text.size();) {
      const size_t start = text::tokens_back(text, anchor, before, read);
      if (start > read && matcher.finish(mark) && first_only && ranges.size() > had) return;
      text::Tokenizer tokens(text, start);
      for (size_t owed = SIZE_MAX; owed > 0; --owed) {
        const std::string_view token = tokens.next();
        if (token.empty()) {
          anchor = text.npos;
          break;
        }
        matcher.add(token);
        if (has_anchor && tokens.position() > anchor) {
          anchor = anchor_.find(text, tokens.position());
          owed = after + 1;
        }
      }
      read = tokens.position();
    }
    matcher.finish(mark);
  }

 private:
  // Returns false if the tokens do not stand where the term wants them.
  bool add_match(index::Passage& passage, std::span<const std::string_view> tokens,
                 std::vector<Range>& ranges) const {
    const std::string_view text = passage.text();
    const auto offset_of = [&](std::string_view token) {
      return static_cast<size_t>(token.data() - text.data());
    };
    const bool needs_code = is_reference_ && !passage.language().every_word_is_reference();
    for (const std::string_view token : tokens) {
      if (!is_in_region(passage, offset_of(token))) return false;
      if (needs_code && region_at(passage, offset_of(token)) != Region::Code) return false;
    }
    if (is_reference_ && tokens.size() == 1) {
      const size_t offset = offset_of(tokens[0]);
      const bool is_name = !text::is_digit(tokens[0][0]) &&
                           (words_[0].is_exact() || !text::is_punctuation_token(tokens[0][0]));
      const bool is_in_number = offset > 0 && text::is_digit(text[offset - 1]) &&
                                text::classify(text::decode(tokens[0]).code) == text::CharacterClass::Word;
      if (!is_name || (needs_code && (is_in_number || passage.language().is_keyword(tokens[0]))))
        return false;
    }
    if (is_ir_name_ && index::is_ir(passage.language())) {
      const size_t end = offset_of(tokens.back()) + tokens.back().size();
      const auto has_gap = [](std::string_view token, std::string_view next) {
        return token.end() != next.begin();
      };
      if (std::ranges::adjacent_find(tokens, has_gap) != tokens.end() ||
          (end < text.size() && is_ir_name_byte(text[end])))
        return false;
    }

    for (const std::string_view& token : tokens) {
      const Range range{offset_of(token), offset_of(token) + token.size()};
      const bool extends =
          slop_ == 0 && &token != tokens.data() &&
          text.substr(ranges.back().end, range.begin - ranges.back().end).find('\n') == text.npos;
      if (extends) {
        ranges.back().end = range.end;
      } else {
        ranges.push_back(range);
      }
    }
    return true;
  }

  void look_up_definitions(std::string_view name) {
    for (size_t number = 0; number < context_.snapshot.segments().size(); ++number) {
      for (const index::DefinitionTable& table : context_.snapshot.segments()[number]->definitions()) {
        table.find(name, [&](uint32_t block, bool is_main) {
          if (candidates_[number].contains(block))
            (is_main ? mainly_defining_ : defining_).edit(number).insert(block);
        });
      }
    }
  }

  std::vector<WordTest> words_;
  uint32_t slop_;
  bool is_reference_;
  bool is_ir_name_;  // such as `%incdec.ptr`, which in LLVM IR must be all of a name
  Anchor anchor_;
};

}  // namespace

std::unique_ptr<TextClause> make_token_clause(const Context& context, const Node& term) {
  return std::make_unique<TokenClause>(context, term);
}

}  // namespace lode::query
