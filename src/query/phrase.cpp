#include "query/phrase.h"

#include <algorithm>

#include "regex/scan.h"
#include "text/tokenizer.h"

namespace lode::query {
namespace {

// False only if the tokens of the text from `at` do not start with these bytes.
template <typename Iterator>
bool may_go_on_with(Iterator at, const Iterator& end, std::string_view bytes) {
  for (const char wanted : bytes) {
    while (at != end && text::is_separator(*at)) ++at;
    if (at != end && !text::is_ascii(*at)) break;
    if (at == end || text::to_lower(*at) != wanted) return false;
    ++at;
  }
  return true;
}

}  // namespace

// A hit implies where the phrase starts: its position less its word's place. No hit in a match implies an
// earlier start than the one that leads it, so those that imply one before `end` are not needed again.
bool PhraseMatcher::report(int64_t end, const Found& found) {
  const auto is_settled = [end](size_t word, const Hit& hit) {
    return hit.position - static_cast<int64_t>(word) < end;
  };
  bool any = false;
  bool going = std::ranges::none_of(hits_, &std::vector<Hit>::empty);
  // Without slop, the first word fixes where the others are.
  for (size_t word = 0; going && word < (slop_ == 0 ? 1 : words_.size()); ++word) {
    for (size_t i = 0; going && i < hits_[word].size() && is_settled(word, hits_[word][i]); ++i) {
      if (!place(word, hits_[word][i])) continue;
      any = true;
      going = found(match_);
    }
  }
  for (size_t word = 0; word < words_.size(); ++word)
    std::erase_if(hits_[word], [&](const Hit& hit) { return is_settled(word, hit); });
  return any;
}

// Lays out the match in which `hit` is as far back from its place as any, taking the earliest free token for
// each other word.
bool PhraseMatcher::place(size_t word, const Hit& hit) {
  match_.clear();
  int64_t furthest = -1;  // of the other words so far
  const auto is_taken = [&](const Hit& other) {
    return slop_ > 0 && (other.position == hit.position ||
                         (other.position <= furthest &&
                          std::ranges::count(match_, other.token.data(), &std::string_view::data) > 0));
  };
  for (size_t i = 0; i < words_.size(); ++i) {
    if (i == word) {
      match_.push_back(hit.token);
      continue;
    }
    const int64_t earliest = hit.position + static_cast<int64_t>(i) - static_cast<int64_t>(word);
    auto next = std::ranges::lower_bound(hits_[i], earliest, {}, &Hit::position);
    while (next != hits_[i].end() && is_taken(*next)) ++next;
    if (next == hits_[i].end() || next->position > earliest + slop_) return false;
    match_.push_back(next->token);
    furthest = std::max(furthest, next->position);
  }
  return true;
}

Anchor::Anchor(std::string_view text, bool ignore_case, size_t word, bool is_whole)
    : literal_(text, ignore_case),
      has_other_spellings_(ignore_case && text.find_first_of("iks") != text.npos),
      word_(word),
      is_whole_(is_whole) {}

size_t Anchor::find(std::string_view text, size_t from) const {
  for (size_t at = from; (at = literal_.find(text, at)) != text.npos; ++at) {
    const size_t end = at + literal_.size();
    // A word may come straight after a number's digits.
    const bool goes_back = at > 0 && (text::is_letter(text[at - 1]) || text[at - 1] == '_');
    if (is_whole_ && (goes_back || (end < text.size() && text::is_word_byte(text[end])))) continue;
    if (may_go_on_with(text.begin() + end, text.end(), after_) &&
        may_go_on_with(std::reverse_iterator(text.begin() + at), text.rend(), before_))
      return at;
  }
  return text.npos;
}

void Anchor::require_neighbours(std::span<const WordTest> words) {
  const auto is_plain = [](const WordTest& word) {
    return word.is_exact() && regex::find_wide(word.word().text) == std::string::npos;
  };
  if (!is_plain(words[word_]) || literal_.size() != words[word_].word().text.size()) return;
  for (size_t i = word_ + 1; i < words.size() && is_plain(words[i]); ++i)
    after_ += text::fold(words[i].word().text);
  for (size_t i = word_; i > 0 && is_plain(words[i - 1]); --i)
    before_.insert(0, text::fold(words[i - 1].word().text));
  std::ranges::reverse(before_);
}

size_t longest_word(std::span<const WordTest> words) {
  return std::ranges::max_element(words, {}, [](const WordTest& word) { return word.anchor().size(); }) -
         words.begin();
}

Anchor Anchor::longest_of(std::span<const WordTest> words, bool are_tokens) {
  return of(words, longest_word(words), are_tokens);
}

Anchor Anchor::of(std::span<const WordTest> words, size_t chosen, bool are_tokens) {
  const WordTest& word = words[chosen];
  const std::string literal = word.anchor();
  const bool is_whole = are_tokens && word.is_exact() && literal.size() == word.word().text.size() &&
                        std::ranges::all_of(literal, text::is_word_byte) && !text::is_digit(literal[0]);
  return {literal, word.ignores_case() || !word.is_exact(), chosen, is_whole};
}

bool Anchor::may_be_in(std::string_view text) const {
  constexpr std::string_view kOtherSpellings[] = {"\u0130", "\u0131", "\u017F", "\u212A"};
  if (!works_in(true) || find(text, 0) != text.npos) return true;
  return !works_in(regex::find_wide(text) == text.npos) &&
         std::ranges::any_of(kOtherSpellings,
                             [&](std::string_view letter) { return text.find(letter) != text.npos; });
}

}  // namespace lode::query
