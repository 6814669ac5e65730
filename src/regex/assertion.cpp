#include "regex/assertion.h"

#include "regex/char_class.h"
#include "text/unicode.h"

namespace lode::regex {
namespace {

struct Neighbours {
  bool word_before = false;
  bool word_after = false;
  bool splits_character = false;
};

Neighbours ascii_neighbours(std::string_view text, size_t at) {
  return {at > 0 && text::is_word_byte(text[at - 1]), at < text.size() && text::is_word_byte(text[at])};
}

Neighbours unicode_neighbours(std::string_view text, size_t at) {
  Neighbours around = ascii_neighbours(text, at);
  if (at > 0 && !text::is_ascii(text[at - 1])) {
    size_t start = at - 1;
    while (start > 0 && at - start < 4 && text::is_continuation(text[start])) --start;
    const auto [code, size] = text::decode(text.substr(start));
    around.word_before = start + size == at && is_word_character(code);
    around.splits_character = start + size > at;
  }
  if (at < text.size() && !text::is_ascii(text[at])) {
    around.word_after = is_word_character(text::decode(text.substr(at)).code);
  }
  return around;
}

}  // namespace

bool holds(Assertion assertion, std::string_view text, size_t at, bool drops_return) {
  using enum Assertion;
  if (assertion == TextStart) return at == 0;
  if (assertion == TextEnd) return at == text.size();
  if (assertion == LineStart) return at == 0 || text[at - 1] == '\n';
  if (assertion == LineEnd) {
    if (drops_return && at < text.size() && text[at] == '\r') ++at;
    return at == text.size() || text[at] == '\n';
  }
  const Neighbours around =
      is_unicode_boundary(assertion) ? unicode_neighbours(text, at) : ascii_neighbours(text, at);
  if (around.splits_character) return false;
  if (assertion == NoWordBefore) return !around.word_before;
  if (assertion == NoWordAfter) return !around.word_after;
  return (around.word_before != around.word_after) ==
         (assertion == WordBoundary || assertion == AsciiWordBoundary);
}

}  // namespace lode::regex
