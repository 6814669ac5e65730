#include "query/word_lookup.h"

#include <algorithm>

#include "index/terms.h"
#include "text/tokenizer.h"

namespace lode::query {
namespace {

using index::Choice;
using index::Fragment;

bool is_word_token(std::string_view token) {
  return !token.empty() && !text::is_digit(token[0]) &&
         text::classify(text::decode(token).code) != text::CharacterClass::Other;
}

std::string_view leading_digits(std::string_view term) {
  return {term.begin(), std::ranges::find_if_not(term, text::is_digit)};
}

}  // namespace

Fragment decimal_point() { return Fragment::of(std::string{'.', index::follower_of('0')}); }

bool is_decimal(const WordTest& test) {
  return test.is_exact() && text::is_digit(test.word().text[0]) &&
         test.word().text.find('.') != std::string::npos;
}

WordLookup::WordLookup(const WordTest& test) : test_(test) {
  if (!test.is_exact() || is_word_token(test.word().text)) add_words();
  if (test.may_accept_number()) add_numbers();
  add_punctuation();
}

void WordLookup::add_words() {
  for (Fragment fragment : test_.cover()) {
    if (const auto alphabet = index::overlong_alphabet(fragment))
      overlong_ = std::min(*alphabet, overlong_.value_or(*alphabet));
    probes_.push_back({Evidence::Word, index::Shape(fragment)});
    if (!fragment.starts) continue;  // then that probe finds the terms with digits too
    fragment.choices.insert(fragment.choices.begin(), Choice::digits());
    fragment.starts = false;
    fragment.digit_led = true;
    probes_.push_back({Evidence::AfterDigits, index::Shape(std::move(fragment))});
  }
}

void WordLookup::add_numbers() {
  overlong_ = index::Alphabet::Hex;
  std::vector<Fragment> fragments = test_.cover();
  // A fragment of a fuzzy word or a range may hold the dot, which no term does.
  if (test_.word().form == Word::Form::Fuzzy || test_.word().form == Word::Form::Range)
    fragments = {Fragment()};
  for (Fragment& fragment : fragments) {
    fragment.ends = false;
    fragment.digit_led = true;
    fragment.starts &= !fragment.choices.empty();
    probes_.push_back({Evidence::Digits, index::Shape(std::move(fragment))});
  }
}

void WordLookup::add_punctuation() {
  Choice marks;
  for (const char& mark : text::kPunctuationTokens) marks.ascii[mark] = test_.accepts({&mark, 1});
  if (marks.ascii.any())
    probes_.push_back({Evidence::Punctuation, index::Shape({.choices = {marks}, .starts = true})});
}

Requirement WordLookup::requirement() const {
  if (is_decimal(test_)) {
    const std::string_view number = test_.word().text;
    Fragment fraction = Fragment::of(number.substr(number.find('.') + 1));
    fraction.ends = false;
    return Requirement::all({Requirement::term(Fragment::of(leading_digits(number))),
                             Requirement::term(decimal_point()), Requirement::term(fraction)});
  }
  std::vector<Requirement> choices;
  for (const Probe& probe : probes_) {
    if (probe.shape.fragment().choices.empty()) return {};
    choices.push_back(Requirement::term(probe.shape.fragment()));
  }
  return Requirement::any(std::move(choices));
}

void WordLookup::scan(const index::Lexicon& lexicon, const Visit& visit) const {
  for (const Probe& probe : probes_) {
    const Evidence evidence = probe.evidence;
    lexicon.scan(probe.shape, [&](std::string_view term, const index::Postings& postings) {
      const std::string_view digits = leading_digits(term);
      if (evidence == Evidence::Punctuation) {
        const bool is_point = term.size() > 1 && term[0] == '.' && term[1] == index::follower_of('0');
        visit(term.substr(0, 1), is_point ? Evidence::Possible : evidence, postings);
      } else if (evidence == Evidence::Digits) {
        if (!digits.empty() && test_.accepts(digits)) {
          visit(digits, evidence, postings);
        } else if (!digits.empty() && !test_.is_exact()) {
          visit(digits, Evidence::InDecimal, postings);
        }
      } else if (const std::string_view token = term.substr(digits.size());
                 is_word_token(token) && test_.accepts(token)) {
        visit(token, digits.empty() ? Evidence::Word : Evidence::AfterDigits, postings);
      }
    });
  }
  if (!overlong_) return;
  lexicon.scan(index::overlong_shape(*overlong_), [&](std::string_view, const index::Postings& postings) {
    visit({}, Evidence::Possible, postings);
  });
}

}  // namespace lode::query
