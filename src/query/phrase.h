#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "query/word_test.h"
#include "regex/literal.h"

namespace lode::query {

// Finds a phrase in a run of tokens. With slop N, as in Lucene, its words may stand at any distinct positions
// such that position less place in the phrase varies by N at most. For one thread.
class PhraseMatcher {
 public:
  // Gets the tokens of one match, in the phrase's order, and returns whether to go on.
  using Found = std::function<bool(std::span<const std::string_view> tokens)>;

  PhraseMatcher(std::span<const WordTest> words, uint32_t slop)
      : words_(words), slop_(slop), hits_(words.size()) {}

  void add(std::string_view token) {
    for (size_t i = 0; i < words_.size(); ++i) {
      if (words_[i].accepts(token)) hits_[i].push_back({position_, token});
    }
    ++position_;
  }

  // For a token that no word may take.
  void skip() { ++position_; }

  // Reports the matches in the tokens so far, and forgets those. Returns whether there was any.
  bool finish(const Found& found) { return report(INT64_MAX, found); }
  // The same for just the matches that no later token bears on. In a long run, this bounds the memory.
  bool report_settled(const Found& found) { return report(position_ - std::ssize(words_) - slop_, found); }

 private:
  struct Hit {
    int64_t position;
    std::string_view token;
  };

  bool report(int64_t end, const Found& found);
  bool place(size_t word, const Hit& hit);

  std::span<const WordTest> words_;
  uint32_t slop_;
  int64_t position_ = 0;
  std::vector<std::vector<Hit>> hits_;  // by word
  std::vector<std::string_view> match_;
};

// The place of the word with most text that is sure.
size_t longest_word(std::span<const WordTest> words);

// Text that a phrase's every match holds, by which to skip to where one may be.
class Anchor {
 public:
  // `are_tokens` unless the words may be parts of one.
  static Anchor longest_of(std::span<const WordTest> words, bool are_tokens = true);
  static Anchor of(std::span<const WordTest> words, size_t chosen, bool are_tokens = true);

  // For a phrase without slop: passes over the places where the tokens on each side are plainly other ones.
  void require_neighbours(std::span<const WordTest> words);

  // Whether it can be relied on. Beyond ASCII, a few letters fold to `i`, `k` and `s`.
  bool works_in(bool is_ascii) const { return literal_.size() > 0 && (is_ascii || !has_other_spellings_); }
  size_t find(std::string_view text, size_t from) const;
  bool may_be_in(std::string_view text) const;

  size_t word() const { return word_; }  // that it comes from

 private:
  Anchor(std::string_view text, bool ignore_case, size_t word, bool is_whole);

  regex::Literal literal_;
  bool has_other_spellings_;
  size_t word_;
  bool is_whole_;               // it is all of a word, so it does not count inside a longer one
  std::string before_, after_;  // the tokens' bytes, in lower case and going away from it
};

}  // namespace lode::query
