#include "query/naive.h"

#include <fnmatch.h>

#include <algorithm>
#include <functional>

#include "query/word_test.h"
#include "text/tokenizer.h"
#include "text/unicode.h"

namespace lode::query {
namespace {

// With one byte for each character, so that fnmatch() and the edit distance count characters.
std::string narrowed(std::string_view text) {
  std::string bytes;
  for (; !text.empty(); text.remove_prefix(text::decode(text).size)) {
    const char32_t code = text::decode(text).code;
    bytes += static_cast<char>(code < 128 ? code : 128 + code % 127);
  }
  return bytes;
}

size_t distance(const std::string& a, const std::string& b) {
  std::vector table(a.size() + 1, std::vector<size_t>(b.size() + 1));
  for (size_t i = 0; i <= a.size(); ++i) {
    for (size_t j = 0; j <= b.size(); ++j) {
      size_t& best = table[i][j] = i + j;
      if (i == 0 || j == 0) continue;
      best = std::min(
          {table[i - 1][j] + 1, table[i][j - 1] + 1, table[i - 1][j - 1] + (a[i - 1] != b[j - 1] ? 1 : 0)});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
        best = std::min(best, table[i - 2][j - 2] + 1);
    }
  }
  return table[a.size()][b.size()];
}

// The test takes a token that is folded already, if case is ignored.
std::function<bool(const std::string&)> test_for(const Word& word, bool ignore_case) {
  const std::string text = ignore_case ? text::fold(word.text) : word.text;
  const std::string upper = ignore_case ? text::fold(word.upper) : word.upper;
  switch (word.form) {
    case Word::Form::Wildcard:
      return [=](const std::string& token) {
        return fnmatch(narrowed(text).c_str(), narrowed(token).c_str(), 0) == 0;
      };
    case Word::Form::Regex:
      return [test = WordTest(word, ignore_case)](const std::string& token) { return test.accepts(token); };
    case Word::Form::Fuzzy:
      return [=](const std::string& token) {
        return token.size() < 32 && distance(narrowed(text), narrowed(token)) <= word.edits;
      };
    case Word::Form::Range:
      return [=](const std::string& token) {
        return (word.includes_lower ? token >= text : token > text) &&
               (upper.empty() || (word.includes_upper ? token <= upper : token < upper));
      };
    default:
      return [=](const std::string& token) { return token == text; };
  }
}

}  // namespace

NaiveFile::NaiveFile(std::string path, std::string text)
    : path_(std::move(path)),
      text_(std::move(text)),
      language_(&text::detect_language(path_, text_)),
      regions_(text_.size() + 1) {
  std::vector<text::Span> spans;
  text::Lexer(*language_).feed(text_, spans);
  for (const text::Span& span : spans) std::fill(&regions_[span.begin], &regions_[span.end], span.region);
  lines_.push_back(1);
  for (const char& byte : text_)
    lines_.push_back(lines_.back() + (byte == '\n' && &byte != &text_.back() ? 1 : 0));
  tokenize();
}

void NaiveFile::tokenize() {
  const auto class_at = [&](size_t at) {
    return text::classify(text::decode(std::string_view(text_).substr(at)).code);
  };
  const auto after = [&](size_t at) { return at + text::decode(std::string_view(text_).substr(at)).size; };
  const auto after_digits = [&](size_t at) {
    return std::min(text_.find_first_not_of("0123456789", at), text_.size());
  };
  for (size_t at = 0, end = 0; at < text_.size(); at = end) {
    end = after(at);
    if (text::is_digit(text_[at])) {
      end = after_digits(at);
      if (text_[end] == '.' && text::is_digit(text_[end + 1])) end = after_digits(end + 1);
    } else if (class_at(at) == text::CharacterClass::Word) {
      while (end < text_.size() && class_at(end) == text::CharacterClass::Word) end = after(end);
    } else if (class_at(at) == text::CharacterClass::Other && !text::is_punctuation_token(text_[at])) {
      continue;
    }
    const std::string token = text_.substr(at, end - at);
    tokens_.push_back({token, text::fold(token), at, lines_[at]});
  }
}

bool NaiveFile::matches(const Node& node) const {
  const auto holds = [&](const Node& child) { return matches(child); };
  if (node.kind == Node::Kind::And) return std::ranges::all_of(node.children, holds);
  if (node.kind == Node::Kind::Or) return std::ranges::any_of(node.children, holds);
  if (node.kind == Node::Kind::Not) return !matches(node.children[0]);
  if (node.field == Field::Type) return std::ranges::count(language_->types(), node.whole.text) > 0;
  return !term_lines(node).empty();
}

std::set<uint32_t> NaiveFile::lines(const Node& node, bool is_positive) const {
  if (node.kind == Node::Kind::Term)
    return is_positive && node.field != Field::Type ? term_lines(node) : std::set<uint32_t>();
  std::set<uint32_t> found;
  for (const Node& child : node.children)
    found.merge(lines(child, is_positive != (node.kind == Node::Kind::Not)));
  return found;
}

std::set<uint32_t> NaiveFile::term_lines(const Node& term) const {
  if (term.field == Field::Text || term.field == Field::Re) return regex_lines(term);
  if (term.field != Field::Defs) return phrase_lines(term);
  std::set<uint32_t> found;
  const auto test = test_for(term.whole, term.ignores_case());
  for (const symbols::Definition& definition : definitions) {
    const bool is_kind =
        term.modifiers.kinds.empty() || std::ranges::count(term.modifiers.kinds, definition.kind) > 0;
    if (is_kind && test(term.ignores_case() ? text::fold(definition.name) : std::string(definition.name)))
      found.insert(definition.line);
  }
  return found;
}

bool NaiveFile::is_placed(const Node& term, const Token& token) const {
  if (term.modifiers.region && regions_[token.offset] != *term.modifiers.region) return false;
  if (term.field != Field::Refs) return true;
  const bool is_alone = term.words.size() == 1;
  const bool is_mark = text::is_punctuation_token(token.text[0]) && term.words[0].form != Word::Form::Exact;
  if (is_alone && (text::is_digit(token.text[0]) || is_mark)) return false;
  if (language_->every_word_is_reference()) return true;
  const bool is_word = text::classify(text::decode(token.text).code) == text::CharacterClass::Word;
  const bool is_in_number = is_word && token.offset > 0 && text::is_digit(text_[token.offset - 1]);
  return regions_[token.offset] == text::Region::Code &&
         !(is_alone && (is_in_number || language_->is_keyword(token.text)));
}

std::set<uint32_t> NaiveFile::phrase_lines(const Node& term) const {
  std::vector<std::vector<bool>> fits;
  for (const Word& word : term.words) {
    const auto test = test_for(word, term.ignores_case());
    fits.emplace_back();
    for (const Token& token : tokens_)
      fits.back().push_back(test(term.ignores_case() ? token.folded : token.text) && is_placed(term, token));
  }
  const auto slop = static_cast<int64_t>(fits.size() > 1 ? term.slop : 0);
  std::set<uint32_t> found;
  std::vector<int64_t> chosen;
  // Tries each position for the next word that keeps the shifts within the slop.
  const std::function<void(int64_t, int64_t)> extend = [&](int64_t low, int64_t high) {
    const auto word = std::ssize(chosen);
    if (word == std::ssize(fits)) {
      for (const int64_t position : chosen) found.insert(tokens_[position].line);
      return;
    }
    const int64_t first = word == 0 ? 0 : std::max<int64_t>(0, high - slop + word);
    const int64_t last = std::min(word == 0 ? INT64_MAX : low + slop + word, std::ssize(tokens_) - 1);
    for (int64_t position = first; position <= last; ++position) {
      if (!fits[word][position] || std::ranges::count(chosen, position) > 0) continue;
      chosen.push_back(position);
      extend(std::min(low, position - word), std::max(high, position - word));
      chosen.pop_back();
    }
  };
  extend(INT64_MAX, INT64_MIN);
  return found;
}

std::set<uint32_t> NaiveFile::regex_lines(const Node& term) const {
  const regex::Regex regex = regex_of(term);
  const std::string_view all = text_;
  std::set<uint32_t> found;
  for (size_t at = 0, end = 0; at < all.size(); at = end + 1) {
    end = regex.spans_lines() ? all.size() : std::min(all.find('\n', at), all.size());
    std::vector<regex::Range> matches;
    regex.find_all(all.substr(at, end - at), matches);
    for (const auto [first, after] : matches) {
      if (term.modifiers.region && regions_[at + first] != *term.modifiers.region) continue;
      for (uint32_t line = lines_[at + first]; line <= lines_[at + std::max(first + 1, after) - 1]; ++line) {
        found.insert(line);
      }
    }
  }
  return found;
}

}  // namespace lode::query
