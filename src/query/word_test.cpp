#include "query/word_test.h"

#include <algorithm>

#include "query/requirement.h"
#include "query/token_regex.h"
#include "text/unicode.h"

namespace lode::query {
namespace {

using index::Fragment;
using Form = Word::Form;

regex::Options::Case case_option(bool ignore_case) {
  return ignore_case ? regex::Options::Case::Insensitive : regex::Options::Case::Sensitive;
}

std::u32string characters_of(std::string_view text, bool folded) {
  std::u32string characters;
  while (!text.empty()) {
    const auto [code, size] = text::decode(text);
    characters += folded ? text::fold(code) : code;
    text.remove_prefix(size);
  }
  return characters;
}

// Insertions, deletions, substitutions and swaps of neighbours.
bool is_within_edits(std::u32string_view a, std::u32string_view b, uint32_t edits) {
  const auto [rest_a, rest_b] = std::ranges::mismatch(a, b);
  a = {rest_a, a.end()};
  b = {rest_b, b.end()};
  if (a.empty() || b.empty()) return a.size() + b.size() <= edits;
  if (edits-- == 0) return false;
  const bool is_swap = a.size() > 1 && b.size() > 1 && a[0] == b[1] && a[1] == b[0];
  return is_within_edits(a.substr(1), b.substr(1), edits) || is_within_edits(a.substr(1), b, edits) ||
         is_within_edits(a, b.substr(1), edits) ||
         (is_swap && is_within_edits(a.substr(2), b.substr(2), edits));
}

bool can_be_numeric(const regex::Node& node) {
  using enum regex::Node::Kind;
  if (node.kind == Character)
    return node.set.ascii['.'] || (node.set.ascii & index::Choice::digits().ascii).any();
  if (node.kind == Alternate) return std::ranges::any_of(node.children, can_be_numeric);
  return (node.kind == Repeat && node.min == 0) || std::ranges::all_of(node.children, can_be_numeric);
}

// The one lower-case ASCII character that a choice allows in text that is all ASCII, or 0.
char sole_ascii(const index::Choice& choice) {
  char sole = 0;
  for (int byte = 0; byte < 128; ++byte) {
    if (!choice.ascii[byte]) continue;
    if (sole != 0 && sole != text::to_lower(static_cast<char>(byte))) return 0;
    sole = text::to_lower(static_cast<char>(byte));
  }
  return std::ranges::all_of(choice.wide, [&](char32_t code) { return text::fold(code) == char32_t(sole); })
             ? sole
             : '\0';
}

// `\\n` is not one, and neither is what \Q quotes.
bool has_line_feed_escape(std::string_view regex) {
  for (size_t at = regex.find('\\'); at != regex.npos; at = regex.find('\\', at + 2)) {
    const std::string escape = text::fold(regex.substr(at, 6));
    if (regex.substr(at).starts_with("\\n") || escape.starts_with("\\x0a") || escape.starts_with("\\x{a}") ||
        escape == "\\x{0a}")
      return true;
    if (regex.substr(at).starts_with("\\Q")) at = std::min(regex.find("\\E", at), regex.size());
  }
  return false;
}

}  // namespace

WordTest::WordTest(Word word, bool ignore_case)
    : word_(std::move(word)),
      ignore_case_(ignore_case),
      text_(ignore_case ? text::fold(word_.text) : word_.text),
      upper_(ignore_case ? text::fold(word_.upper) : word_.upper) {
  if (is_exact() || (word_.form == Form::Wildcard && text::is_word_byte(text_[0]))) {
    lowest_first_ = highest_first_ = text::to_lower(text_[0]);
  } else if (word_.form == Form::Range && ignore_case) {
    lowest_first_ = text_[0];
    highest_first_ = upper_.empty() ? 0xFF : upper_[0];
  }
  if (word_.form == Form::Fuzzy) characters_ = characters_of(text_, false);
  if (word_.form != Form::Wildcard && word_.form != Form::Regex) return;
  const std::string source =
      word_.form == Form::Regex ? translate_token_regex(word_.text) : translate_wildcard(word_.text);
  regex_ = std::make_shared<regex::Regex>(
      source, regex::Options{.letter_case = case_option(ignore_case), .whole_line = true});
}

bool WordTest::test(std::string_view token) const {
  if (regex_) return regex_->matches(token);
  if (word_.form == Form::Fuzzy) return is_near(token);
  if (word_.form == Form::Range) return is_in_range(ignore_case_ ? text::fold(token) : token);
  if (!ignore_case_) return token == text_;
  const auto differs = std::ranges::mismatch(token, text_, {}, text::to_lower);
  if (differs.in1 == token.end()) return differs.in2 == text_.end();
  return !text::is_ascii(*differs.in1) && text::fold(token) == text_;
}

bool WordTest::is_in_range(std::string_view token) const {
  return (text_.empty() || token > text_ || (word_.includes_lower && token == text_)) &&
         (upper_.empty() || token < upper_ || (word_.includes_upper && token == upper_));
}

bool WordTest::is_near(std::string_view token) const {
  const size_t size = token.size() - std::ranges::count_if(token, text::is_continuation);
  if (size > characters_.size() + word_.edits || size + word_.edits < characters_.size()) return false;
  return is_within_edits(characters_, characters_of(token, ignore_case_), word_.edits);
}

std::vector<Fragment> WordTest::cover() const {
  if (is_exact()) return {Fragment::of(text_, ignore_case_)};
  if (regex_) return word_cover(requirement_of(regex_->syntax())).value_or(std::vector<Fragment>(1));
  if (word_.form == Form::Range) {
    const std::string_view shared(text_.begin(), std::ranges::mismatch(text_, upper_).in1);
    Fragment start =
        Fragment::of({shared.begin(), std::ranges::find_if_not(shared, text::is_word_byte)}, ignore_case_);
    start.ends = false;
    return {start};
  }
  // An edit spoils one piece at most, as there is a character between each two for a swap to use.
  const size_t size =
      (characters_.size() - std::min<size_t>(characters_.size(), word_.edits)) / (word_.edits + 1);
  if (size < 2) return std::vector<Fragment>(1);
  std::vector<Fragment> pieces(word_.edits + 1, {.ignore_case = ignore_case_});
  for (size_t i = 0; i < pieces.size(); ++i) {
    for (const char32_t code : characters_.substr(i * (size + 1), size))
      pieces[i].choices.push_back(index::Choice::of(code));
  }
  return pieces;
}

bool WordTest::may_accept_number() const {
  if (regex_) return can_be_numeric(regex_->syntax());
  if (word_.form == Form::Range) return text_ < ":" && (upper_.empty() || upper_ >= "0");
  const auto others = std::ranges::count_if(
      text_, [](char byte) { return !text::is_digit(byte) && byte != '.' && !text::is_continuation(byte); });
  return others <= word_.edits && (!is_exact() || text::is_digit(text_[0]));
}

std::string WordTest::anchor() const {
  if (is_exact() &&
      (!ignore_case_ || text::classify(text::decode(text_).code) == text::CharacterClass::Ideograph))
    return text_;
  std::vector<std::string> spellings;  // with a 0 for each place that varies
  for (const Fragment& fragment : cover()) {
    std::ranges::transform(fragment.choices, std::back_inserter(spellings.emplace_back()), sole_ascii);
  }
  const std::string_view first = spellings[0];
  std::string_view longest;
  for (size_t begin = 0; begin + longest.size() < first.size();) {
    const std::string_view longer = first.substr(begin, longest.size() + 1);
    const auto holds = [&](const std::string& spelling) { return spelling.find(longer) != longer.npos; };
    if (longer.find('\0') == longer.npos && std::ranges::all_of(spellings, holds)) {
      longest = longer;
    } else {
      ++begin;
    }
  }
  return std::string(longest);
}

std::vector<WordTest> tests_of(const Node& term) {
  if (term.words.empty()) return {WordTest(term.whole, term.ignores_case())};
  std::vector<WordTest> tests;
  tests.reserve(term.words.size());
  for (const Word& word : term.words) tests.emplace_back(word, term.ignores_case());
  return tests;
}

regex::Regex regex_of(const Node& term) {
  const std::string& source = term.whole.text;
  const bool is_literal = term.field == Field::Text;
  const bool multiline = source.find('\n') != source.npos || (!is_literal && has_line_feed_escape(source));
  return {source,
          {.letter_case = case_option(term.ignores_case()), .literal = is_literal, .multiline = multiline}};
}

}  // namespace lode::query
