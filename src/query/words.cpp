#include "query/words.h"

#include <algorithm>
#include <charconv>

#include "text/tokenizer.h"
#include "text/unicode.h"

namespace lode::query {
namespace {

constexpr char kWild = 'a';

bool is_wild(char byte) { return byte == '*' || byte == '?'; }

// Calls `put(text, is_escaped)` for each byte or escape.
template <typename Put>
void read_escapes(std::string_view typed, const Put& put) {
  for (size_t at = 0; at < typed.size(); ++at) {
    const bool is_escaped = typed[at] == '\\' && at + 1 < typed.size();
    at += is_escaped ? 1 : 0;
    const std::string_view digits = is_escaped && typed[at] == 'u' ? typed.substr(at + 1, 4) : "";
    uint32_t code = 0;
    if (digits.size() == 4 && std::from_chars(digits.begin(), digits.end(), code, 16).ptr == digits.end()) {
      std::string character;
      text::append_utf8(character, code);
      put(character, true);
      at += 4;
    } else {
      put(typed.substr(at, 1), is_escaped);
    }
  }
}

}  // namespace

std::string unescape(std::string_view typed) {
  std::string text;
  read_escapes(typed, [&](std::string_view piece, bool) { text += piece; });
  return text;
}

Word word_of(std::string_view typed) {
  Word word{Word::Form::Exact};
  read_escapes(typed, [&](std::string_view piece, bool is_escaped) {
    if (!is_escaped && is_wild(piece[0])) word.form = Word::Form::Wildcard;
    if ((is_escaped && is_wild(piece[0])) || piece == "\\") word.text += '\\';
    word.text += piece;
  });
  if (word.form == Word::Form::Exact) word.text = unescape(typed);
  return word;
}

std::vector<Word> split_tokens(const Word& whole) {
  if (whole.form != Word::Form::Exact && whole.form != Word::Form::Wildcard) return {whole};
  // In `masked` a letter stands for each wild character, so that the tokenizer keeps it in its word.
  std::string text = whole.text;
  std::string masked = whole.text;
  if (whole.form == Word::Form::Wildcard) {
    const auto is_only = [&](std::string_view bytes) {
      return whole.text.find_first_not_of(bytes) == text.npos;
    };
    const bool has_digit = std::ranges::any_of(whole.text, text::is_digit);
    if (!is_only("*") && is_only(has_digit ? "*?.0123456789" : "*?")) return {whole};
    text = unescape(whole.text);
    masked.clear();
    read_escapes(whole.text, [&](std::string_view piece, bool is_escaped) {
      masked += !is_escaped && is_wild(piece[0]) ? kWild : piece[0];
    });
  }
  std::vector<Word> words;
  text::Tokenizer tokens(masked);
  for (std::string_view token = tokens.next(); !token.empty(); token = tokens.next()) {
    const std::string spelled = text.substr(token.data() - masked.data(), token.size());
    if (std::ranges::all_of(spelled, is_wild)) {
      for (const char byte : spelled) words.push_back({.text = {byte}});
    } else {
      words.push_back({spelled == token ? Word::Form::Exact : Word::Form::Wildcard, spelled});
    }
  }
  return words;
}

bool is_stop_word(std::string_view token) {
  constexpr std::string_view kWords[] = {".",     "/",     "0.0",  "1.0",  ":",    "a",   "an",    "and",
                                         "are",   "as",    "at",   "be",   "but",  "by",  "for",   "if",
                                         "in",    "into",  "is",   "it",   "no",   "not", "of",    "on",
                                         "or",    "s",     "such", "t",    "that", "the", "their", "then",
                                         "there", "these", "they", "this", "to",   "was", "will",  "with"};
  constexpr size_t kLongest = 5;
  return token.size() <= kLongest && std::ranges::binary_search(kWords, std::string_view(text::fold(token)));
}

std::vector<Word> without_stop_words(std::vector<Word> words) {
  const auto is_stop = [](const Word& word) {
    return word.form == Word::Form::Exact && is_stop_word(word.text);
  };
  while (!words.empty() && is_stop(words.back())) words.pop_back();
  words.erase(words.begin(), std::ranges::find_if_not(words, is_stop));
  std::ranges::replace_if(words, is_stop, Word{Word::Form::Wildcard, "*"});
  return words;
}

void split_path(std::string_view path, std::vector<std::string_view>& tokens) {
  const auto is_separator = [](char byte) { return byte == '/' || text::is_white_space(byte); };
  tokens.clear();
  for (size_t at = 0; at < path.size();) {
    const size_t begin = at++;
    if (is_separator(path[begin])) continue;
    while (at < path.size() && !is_separator(path[at]) && path[at] != '.') ++at;
    tokens.push_back(path.substr(begin, at - begin));
    if (at < path.size() && path[at] == '.') tokens.push_back(path.substr(at++, 1));
  }
}

}  // namespace lode::query
