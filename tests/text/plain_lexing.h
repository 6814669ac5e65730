// The slow, obvious way to run the lexer, for its test and its fuzzer.
#pragma once

#include <algorithm>
#include <stdexcept>
#include <string>

#include "text/lexer.h"

namespace lode::text {

// A PairFinder that skips nothing.
inline size_t stop_everywhere(const PairSet& /*set*/, std::string_view /*text*/, size_t at) { return at; }

// A letter for each byte's region. The text is cut at the first line end after each `block_size` bytes.
inline std::string regions(const Language& language, std::string_view text, PairFinder find,
                           size_t block_size) {
  Lexer lexer(language, find);
  std::vector<Span> spans;
  std::string letters;
  while (letters.size() < text.size()) {
    const size_t start = letters.size();
    const size_t end = std::min(text.size() - 1, text.find('\n', start + block_size)) + 1;
    // A copy of its own, so that a sanitizer sees any read outside the block.
    const std::vector<char> block(text.begin() + start, text.begin() + end);
    lexer.feed({block.data(), block.size()}, spans);
    for (const Span& span : spans) {
      if (start + span.begin < letters.size() || span.begin >= span.end || span.end > block.size()) {
        throw std::logic_error("a span is out of order, empty or out of bounds");
      }
      letters.resize(start + span.begin, '.');
      letters.resize(start + span.end, span.region == Region::Comment ? 'c' : 's');
    }
    letters.resize(end, '.');
  }
  return letters;
}

}  // namespace lode::text
