// A word or a phrase of the `full` or `refs` field.

#include <algorithm>

#include "query/phrase.h"
#include "query/phrase_blocks.h"
#include "query/text_clause.h"
#include "query/word_blocks.h"
#include "query/word_lookup.h"
#include "text/cutting.h"
#include "text/tokenizer.h"
#include "text/unicode.h"

namespace lode::query {
namespace {

using text::Region;

// In a table of numbers, a phrase's words may follow one another for megabytes.
constexpr size_t kTokensAtOnce = 4096;

bool is_ir_name_byte(char byte) {
  return text::is_word_byte(byte) || byte == '.' || byte == '-' || byte == '$';
}

// The one file of the scope, if reading it is quicker than finding the words that a pattern stands for.
std::optional<index::Document> sole_short_file(const Context& context) {
  constexpr uint32_t kMostBlocks = 128;
  if (context.scope.count() != 1) return std::nullopt;
  const index::Document document = context.snapshot.document(*context.scope.begin());
  const bool is_short =
      document.segment != nullptr && document.blocks.end - document.blocks.begin <= kMostBlocks;
  return is_short ? std::optional(document) : std::nullopt;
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
    const bool is_pattern = words_.size() == 1 && !words_[0].is_exact();
    if (const auto sole = is_pattern ? sole_short_file(context) : std::nullopt) {
      candidates_.edit(sole->segment_number).insert(sole->blocks.begin, sole->blocks.end);
    } else if (words_.size() == 1 && !is_decimal(words_[0])) {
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

  void find(index::Passage& passage, Wanted wanted, std::vector<Range>& ranges) const override {
    words_.size() == 1 ? find_word(passage, wanted, ranges)
                       : find_phrase(passage, wanted == Wanted::Any, ranges);
  }

 private:
  void find_word(index::Passage& passage, Wanted wanted, std::vector<Range>& ranges) const {
    const std::string_view text = passage.text();
    const bool has_anchor = anchor_.works_in(passage.is_ascii());
    text::Tokenizer tokens(text);
    size_t goal = 0;  // the next match does not end before this
    while (true) {
      if (tokens.position() >= goal && (has_anchor || region_)) {
        size_t at = next_in_region(passage, tokens.position());
        if (has_anchor && at < text.size()) at = anchor_.find(text, at);
        if (at >= text.size()) return;
        tokens = text::Tokenizer(text, text::tokens_back(text, at, 0, tokens.position()));
        goal = at + 1;
      }
      const std::string_view token = tokens.next();
      if (token.empty()) return;
      if (tokens.position() < goal || !words_[0].accepts(token) || !is_wanted(passage, {&token, 1})) continue;
      ranges.push_back(range_of(token, text));
      if (wanted == Wanted::Any) return;
      if (wanted == Wanted::Lines) tokens = text::Tokenizer(text, text::line_end(text, tokens.position()));
    }
  }

  void find_phrase(index::Passage& passage, bool first_only, std::vector<Range>& ranges) const {
    const std::string_view text = passage.text();
    const size_t had = ranges.size();
    PhraseMatcher matcher(words_, slop_);
    Bitset marked(slop_ > 0 ? text.size() : 0);
    const PhraseMatcher::Found mark = [&](std::span<const std::string_view> tokens) {
      if (!is_wanted(passage, tokens)) return true;
      slop_ > 0 ? mark_apart(text, tokens, marked, ranges) : mark_together(text, tokens, ranges);
      return !first_only;
    };

    // Only the tokens within reach of an anchor are read. With none, that is all of them.
    const bool has_anchor = anchor_.works_in(passage.is_ascii());
    const size_t before = anchor_.word() + slop_;
    const size_t after = words_.size() - 1 - anchor_.word() + slop_;
    size_t read = 0;
    size_t token_count = 0;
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
        // With slop, a token that is out of place could be taken instead of a later one that is not.
        slop_ == 0 || is_in_place(passage, token) ? matcher.add(token) : matcher.skip();
        if (++token_count % kTokensAtOnce == 0) {
          context_.check_stop();
          if (matcher.report_settled(mark) && first_only && ranges.size() > had) return;
        }
        if (has_anchor && tokens.position() > anchor) {
          anchor = anchor_.find(text, tokens.position());
          owed = after + 1;
        }
      }
      read = tokens.position();
    }
    matcher.finish(mark);
  }

  bool needs_code(const index::Passage& passage) const {
    return is_reference_ && !passage.language().every_word_is_reference();
  }

  // Whether the token is in a region that the term allows.
  bool is_in_place(index::Passage& passage, std::string_view token) const {
    const size_t offset = range_of(token, passage.text()).begin;
    return is_in_region(passage, offset) &&
           (!needs_code(passage) || region_at(passage, offset) == Region::Code);
  }

  // Whether the tokens of a match are what the term's field and modifiers ask for.
  bool is_wanted(index::Passage& passage, std::span<const std::string_view> tokens) const {
    const std::string_view text = passage.text();
    for (const std::string_view token : tokens) {
      if (!is_in_place(passage, token)) return false;
    }
    if (is_reference_ && tokens.size() == 1) {
      const size_t offset = range_of(tokens[0], text).begin;
      const bool is_name = !text::is_digit(tokens[0][0]) &&
                           (words_[0].is_exact() || !text::is_punctuation_token(tokens[0][0]));
      const bool is_in_number = offset > 0 && text::is_digit(text[offset - 1]) &&
                                text::classify(text::decode(tokens[0]).code) == text::CharacterClass::Word;
      if (!is_name || (needs_code(passage) && (is_in_number || passage.language().is_keyword(tokens[0]))))
        return false;
    }
    if (is_ir_name_ && index::is_ir(passage.language())) {
      const size_t end = range_of(tokens.back(), text).end;
      const auto has_gap = [](std::string_view token, std::string_view next) {
        return token.end() != next.begin();
      };
      if (std::ranges::adjacent_find(tokens, has_gap) != tokens.end() ||
          (end < text.size() && is_ir_name_byte(text[end])))
        return false;
    }

    return true;
  }

  static Range range_of(std::string_view token, std::string_view text) {
    const auto begin = static_cast<size_t>(token.data() - text.data());
    return {begin, begin + token.size()};
  }

  // One range for each line.
  static void mark_together(std::string_view text, std::span<const std::string_view> tokens,
                            std::vector<Range>& ranges) {
    ranges.push_back(range_of(tokens[0], text));
    for (const std::string_view token : tokens.subspan(1)) {
      const Range range = range_of(token, text);
      if (text.substr(ranges.back().end, range.begin - ranges.back().end).find('\n') == text.npos) {
        ranges.back().end = range.end;
      } else {
        ranges.push_back(range);
      }
    }
  }

  // Each token once, however many matches share it.
  void mark_apart(std::string_view text, std::span<const std::string_view> tokens, Bitset& marked,
                  std::vector<Range>& ranges) const {
    context_.check_stop();
    for (const std::string_view token : tokens) {
      const Range range = range_of(token, text);
      if (!marked.contains(range.begin)) ranges.push_back(range);
      marked.insert(range.begin);
    }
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
