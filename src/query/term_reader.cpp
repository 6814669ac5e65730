#include "query/term_reader.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "base/error.h"
#include "ir/pattern.h"
#include "query/word_test.h"
#include "query/words.h"
#include "source/glob.h"
#include "text/unicode.h"

namespace lode::query {
namespace {

using Form = Word::Form;

bool is_number_byte(char byte) { return text::is_digit(byte) || byte == '.'; }
bool is_bound_byte(char byte) { return !text::is_white_space(byte) && byte != ']' && byte != '}'; }

std::optional<float> number_in(std::string_view text) {
  if (text.empty() || !text::is_digit(text[0]) || !std::ranges::all_of(text, is_number_byte) ||
      std::ranges::count(text, '.') > 1)
    return std::nullopt;
  // from_chars() would make each command load the maths library.
  return std::min(std::strtof(std::string(text).c_str(), nullptr), 1e9F);
}

// Whether it is taken as it stands, with no tokens, wildcards or Lucene's escapes.
bool is_verbatim(Field field) { return field == Field::Text || field == Field::Re || field == Field::Ir; }

// Drops the backslash before each of `escaped`, and keeps any other.
std::string without_escapes(std::string_view typed, std::string_view escaped) {
  std::string text;
  for (size_t at = 0; at < typed.size(); ++at) {
    if (typed[at] == '\\' && at + 1 < typed.size()) {
      ++at;
      if (escaped.find(typed[at]) == escaped.npos) text += '\\';
    }
    text += typed[at];
  }
  return text;
}

// Removes a last `MARK` and what follows from `typed`, and returns what followed, if that `is_wanted`.
template <typename Test>
std::optional<std::string_view> take_suffix(std::string_view& typed, char mark, const Test& is_wanted) {
  const size_t at = typed.rfind(mark);
  if (at == typed.npos || at == 0 || typed[at - 1] == '\\' || !is_wanted(typed.substr(at + 1)))
    return std::nullopt;
  return std::exchange(typed, typed.substr(0, at)).substr(at + 1);
}

// A fraction is a likeness, as in Lucene.
uint32_t edits_for(std::string_view number, std::string_view word) {
  const float value = number_in(number).value_or(2);
  const auto length = static_cast<float>(word.size() - std::ranges::count_if(word, text::is_continuation));
  return static_cast<uint32_t>(std::min(2.0F, value > 0 && value < 1 ? (1 - value) * length : value));
}

// `foo` for `foo()` or `foo(int)`. But `operator()` is a name.
std::string_view without_parameters(std::string_view typed) {
  const std::string_view name = typed.substr(0, typed.find('('));
  return name.empty() || name.ends_with("operator") || name.ends_with('\\') ? typed : name;
}

// As in `*.{c,h}`. Other braces are part of a file's name.
bool has_alternatives(std::string_view typed) {
  return typed.find('}', typed.find(',', typed.find('{'))) != typed.npos;
}

std::vector<Word> tokens_of(const Node& term) {
  if (term.field == Field::Full || term.field == Field::Refs) return split_tokens(term.whole);
  if (term.field == Field::Hist) return without_stop_words(split_tokens(term.whole));
  if (term.field != Field::Path || term.whole.form != Form::Exact) return {};
  std::vector<std::string_view> tokens;
  split_path(term.whole.text, tokens);
  std::vector<Word> words;
  words.reserve(tokens.size());
  for (const std::string_view token : tokens) words.push_back({.text = std::string(token)});
  return words;
}

bool has_no_token(const Node& term) {
  const bool has_tokens = term.field == Field::Full || term.field == Field::Refs ||
                          term.field == Field::Hist || term.field == Field::Path;
  if (term.whole.form != Form::Exact) return false;
  if (term.words.empty()) return has_tokens || term.whole.text.empty();
  // A number is not a reference, though LLVM's `%5` is.
  return term.field == Field::Refs && term.words.size() == 1 && text::is_digit(term.words[0].text[0]);
}

}  // namespace

void TermReader::fail(std::string reason, size_t position) const {
  throw SyntaxError(std::move(reason), text_, position);
}

std::string_view TermReader::take_while(bool (*test)(char)) {
  const size_t start = at_;
  while (!done() && test(peek())) ++at_;
  return text_.substr(start, at_ - start);
}

bool TermReader::ends_term(size_t position) const {
  return position == text_.size() || text::is_white_space(text_[position]) || text_[position] == ')';
}

bool TermReader::at_word(std::string_view word) const {
  if (!text_.substr(at_).starts_with(word)) return false;
  return ends_term(at_ + word.size()) ||
         (text::is_letter(word[0]) && (peek(word.size()) == '(' || peek(word.size()) == '"'));
}

bool TermReader::take_word(std::string_view word) {
  if (!at_word(word)) return false;
  at_ += word.size();
  skip_space();
  return true;
}

std::string_view TermReader::field_name() const {
  size_t size = 0;
  while (text::is_letter(peek(size))) ++size;
  return peek(size) == ':' && peek(size + 1) != ':' ? text_.substr(at_, size) : "";
}

char TermReader::take_prefix() {
  if (peek() != '+' && peek() != '-' && peek() != '!') return 0;
  const std::string_view rest = text_.substr(at_ + 1);
  const bool is_operator =
      !rest.empty() && (rest[0] == '"' || rest[0] == '(' || rest[0] == '/' ||
                        text::classify(text::decode(rest).code) != text::CharacterClass::Other);
  return is_operator ? text_[at_++] : '\0';
}

float TermReader::take_boost() {
  if (peek() != '^' || !text::is_digit(peek(1))) return 1;
  const size_t start = at_++;
  const std::optional<float> boost = number_in(take_while(is_number_byte));
  if (!boost) fail("a boost is a number, such as ^2", start);
  return *boost;
}

// Where the delimiter next stands unescaped, or npos.
size_t TermReader::closing(char delimiter) const {
  for (size_t at = at_ + 1; at < text_.size(); at += text_[at] == '\\' ? 2 : 1) {
    if (text_[at] == delimiter) return at;
  }
  return text_.npos;
}

std::optional<Node> TermReader::term(Field field, size_t depth) {
  const size_t start = at_;
  Node term{.kind = Node::Kind::Term, .field = field};
  std::string_view typed;
  if (peek() == '"') {
    read_quoted(term);
  } else if (!read_regex(term) && !read_range(term)) {
    typed = read_word(term, depth);
  }
  term.boost *= take_boost();
  if (field == Field::Path && has_alternatives(typed)) return any_path(term, typed, start);
  return finished(std::move(term), start);
}

std::optional<Node> TermReader::any_path(const Node& term, std::string_view typed, size_t start) {
  std::vector<std::string> paths;
  try {
    paths = source::expand_braces(typed);
  } catch (const Error& error) {
    fail(error.what(), start);
  }
  Node any{.kind = Node::Kind::Or, .boost = term.boost};
  for (const std::string& path : paths) {
    if (auto one = finished({.kind = term.kind, .field = term.field, .whole = word_of(path)}, start))
      any.children.push_back(std::move(*one));
  }
  return any.children.empty() ? std::nullopt : std::optional(std::move(any));
}

std::optional<Node> TermReader::finished(Node term, size_t start) {
  if (term.field == Field::Path && term.whole.form != Form::Regex && term.whole.text.starts_with("./"))
    term.whole.text.erase(0, 1);
  term.words = tokens_of(term);
  if (has_no_token(term)) return std::nullopt;
  check(term, start);
  return term;
}

void TermReader::read_quoted(Node& term) {
  const size_t end = closing('"');
  if (end == text_.npos) fail("this quote is not closed");
  const std::string_view typed = text_.substr(at_ + 1, end - at_ - 1);
  term.whole.text = is_verbatim(term.field) ? without_escapes(typed, term.field == Field::Re ? "\"" : "\"\\")
                                            : unescape(typed);
  at_ = end + 1;
  if (peek() != '~') return;
  const size_t tilde = at_++;
  const float slop = number_in(take_while(is_number_byte)).value_or(0);
  if (slop > kMaxPhraseSize) fail(fmt::format("slop may be {} at most", kMaxPhraseSize), tilde);
  term.slop = static_cast<uint32_t>(slop);
}

bool TermReader::read_regex(Node& term) {
  if (peek() != '/' || term.field == Field::Text || term.field == Field::Ir) return false;
  const size_t end = closing('/');
  const bool is_closed = end != text_.npos && (ends_term(end + 1) || text_[end + 1] == '^');
  const std::string_view typed = is_closed ? text_.substr(at_ + 1, end - at_ - 1) : "";
  if (term.field == Field::Re) {
    if (typed.empty()) fail(R"(write re:/…/, with \/ for a slash inside)");
  } else if (typed.empty() || typed[0] == '*' || std::ranges::any_of(typed, text::is_white_space)) {
    return false;  // a path, a comment or a division
  }
  term.whole = {Form::Regex, without_escapes(typed, "/")};
  at_ = end + 1;
  return true;
}

bool TermReader::read_range(Node& term) {
  if ((peek() != '[' && peek() != '{') || is_verbatim(term.field)) return false;
  const size_t start = at_++;
  const auto take_bound = [&] {
    skip_space();
    const std::string_view typed = take_while(is_bound_byte);
    skip_space();
    return typed;
  };
  const std::string_view lower = take_bound();
  const std::string_view upper = take_word("TO") ? take_bound() : "";
  if (lower.empty() || upper.empty() || (peek() != ']' && peek() != '}')) {
    at_ = start;
    return false;
  }
  const auto bound = [](std::string_view typed) {
    if (typed.size() > 2 && typed.starts_with('"') && typed.ends_with('"'))
      return unescape(typed.substr(1, typed.size() - 2));
    return typed == "*" ? "" : unescape(typed);
  };
  term.whole = {.form = Form::Range,
                .text = bound(lower),
                .upper = bound(upper),
                .includes_lower = text_[start] == '[',
                .includes_upper = text_[at_++] == ']'};
  return true;
}

// Returns it as it was typed, less any `~N` or `^N`.
std::string_view TermReader::read_word(Node& term, size_t depth) {
  const size_t start = at_;
  size_t open = 0;
  for (; !done() && !text::is_white_space(peek()); ++at_) {
    if (peek() == '\\' && at_ + 1 < text_.size()) {
      ++at_;
    } else if (peek() == '(') {
      ++open;
    } else if (peek() == ')') {
      if (open == 0 && !is_text_parenthesis(depth)) break;
      --(open > 0 ? open : left_open_);
    }
  }
  left_open_ += open;
  std::string_view typed = text_.substr(start, at_ - start);
  if (is_verbatim(term.field)) {
    term.whole.text = term.field == Field::Re ? std::string(typed) : without_escapes(typed, "\"\\");
    return typed;
  }
  if (const auto boost = take_suffix(typed, '^', number_in)) term.boost = *number_in(*boost);
  const auto is_fuzziness = [&](std::string_view number) {
    const char before = *(number.data() - 2);
    return (number.empty() || number_in(number)) && (text::is_word_byte(before) || !text::is_ascii(before));
  };
  const auto fuzziness = take_suffix(typed, '~', is_fuzziness);
  term.whole = word_of(term.field == Field::Defs ? without_parameters(typed) : typed);
  if (fuzziness && term.whole.form == Form::Exact) {
    term.whole.form = Form::Fuzzy;
    term.whole.edits = edits_for(*fuzziness, term.whole.text);
  }
  return typed;
}

void TermReader::check(const Node& term, size_t start) {
  const std::vector<Word> words = term.words.empty() ? std::vector{term.whole} : term.words;
  patterns_ += std::ranges::count_if(
      words, [&](const Word& word) { return word.form != Form::Exact || term.field == Field::Ir; });
  if (++terms_ > kMaxTerms) fail(fmt::format("a query may have {} terms at most", kMaxTerms), start);
  if (words.size() > kMaxPhraseSize)
    fail(fmt::format("a phrase may have {} tokens at most", kMaxPhraseSize), start);
  if (patterns_ > kMaxPatterns) {
    fail(fmt::format("a query may have {} wildcards, regexes, fuzzy words and ranges at most", kMaxPatterns),
         start);
  }
  try {
    if (term.field == Field::Ir) {
      const ir::Pattern pattern(term.whole.text);
    } else if (is_verbatim(term.field)) {
      regex_of(term);
    } else {
      for (const Word& word : words) const WordTest test(word, term.ignores_case());
    }
  } catch (const SyntaxError& error) {
    // Only a verbatim term keeps its offsets, and then only up to its first escape.
    const size_t delimiter = text_[start] == '/' || text_[start] == '"' ? 1 : 0;
    fail(error.reason(), is_verbatim(term.field) ? std::min(at_, start + delimiter + error.offset()) : start);
  } catch (const Error& error) {
    fail(error.what(), start);
  }
}

}  // namespace lode::query
