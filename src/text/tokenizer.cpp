#include "text/tokenizer.h"

#include <array>
#include <cstdint>

#include "text/unicode.h"

namespace lode::text {
namespace {

enum class Byte : uint8_t { Separator, Letter, Digit, Punctuation, Wide };

constexpr auto kBytes = [] {
  std::array<Byte, 256> table{};
  for (int byte = 0; byte < 256; ++byte) {
    const char c = static_cast<char>(byte);
    if (byte >= 0x80) table[byte] = Byte::Wide;
    if (is_word_byte(c)) table[byte] = is_digit(c) ? Byte::Digit : Byte::Letter;
  }
  for (const char c : kPunctuationTokens) table[c] = Byte::Punctuation;
  return table;
}();

Byte kind_of(char byte) { return kBytes[static_cast<uint8_t>(byte)]; }

}  // namespace

bool is_punctuation_token(char byte) { return kind_of(byte) == Byte::Punctuation; }

bool is_separator(char byte) { return kind_of(byte) == Byte::Separator; }

std::string_view Tokenizer::next() {
  while (at_ < text_.size()) {
    const size_t begin = at_;
    switch (kind_of(text_[at_])) {
      case Byte::Separator:
        ++at_;
        continue;
      case Byte::Punctuation:
        ++at_;
        break;
      case Byte::Letter:
        skip_word();
        break;
      case Byte::Digit:
        skip_digits();
        if (at_ + 1 < text_.size() && text_[at_] == '.' && is_digit(text_[at_ + 1])) {
          ++at_;
          skip_digits();
        }
        break;
      case Byte::Wide: {
        const auto [code, size] = decode_wide(text_.substr(at_));
        const CharacterClass kind = classify(code);
        at_ += size;
        if (kind == CharacterClass::Other) continue;
        if (kind == CharacterClass::Word) skip_word();
      }
    }
    return {text_.data() + begin, at_ - begin};
  }
  return {};
}

void Tokenizer::skip_word() {
  while (at_ < text_.size()) {
    const Byte kind = kind_of(text_[at_]);
    if (kind == Byte::Letter || kind == Byte::Digit) {
      ++at_;
      continue;
    }
    if (kind != Byte::Wide) return;
    const auto [code, size] = decode_wide(text_.substr(at_));
    if (classify(code) != CharacterClass::Word) return;
    at_ += size;
  }
}

void Tokenizer::skip_digits() {
  while (at_ < text_.size() && is_digit(text_[at_])) ++at_;
}

size_t tokens_back(std::string_view text, size_t at, size_t count, size_t floor) {
  // How a run of word characters and dots splits depends on where it starts, so it is crossed whole. One
  // with an ASCII byte holds at least one token.
  const auto cross_run = [&] {
    bool holds_token = false;
    for (; at > floor; --at) {
      const Byte kind = kind_of(text[at - 1]);
      if (kind == Byte::Separator || (kind == Byte::Punctuation && text[at - 1] != '.')) break;
      holds_token |= kind != Byte::Wide;
    }
    return holds_token;
  };
  cross_run();
  for (size_t crossed = 0; crossed < count && at > floor;) {
    crossed += is_punctuation_token(text[--at]) ? 1 : 0;
    crossed += cross_run() ? 1 : 0;
  }
  return at;
}

}  // namespace lode::text
