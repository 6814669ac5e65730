#include "index/term_window.h"

#include <algorithm>
#include <bit>
#include <cstring>

#include "text/unicode.h"

namespace lode::index {
namespace {

constexpr size_t kWindowSize = 16 << 10;

size_t window_size(std::string_view text) {
  if (text.size() <= kWindowSize) return text.size();
  size_t end = kWindowSize;
  while (end < std::min(text.size(), kWindowSize + 3) && text::is_continuation(text[end])) ++end;
  while (end < text.size()) {
    const auto [code, size] = text::decode(text.substr(end));
    if (text::classify(code) != text::CharacterClass::Word) break;
    end += size;
  }
  return end;
}

}  // namespace

size_t TermWindow::load(std::string_view text, size_t offset, std::span<const text::Span>& spans) {
  const std::string_view window = text.substr(offset, window_size(text.substr(offset)));
  const size_t groups = window.size() / 64 + 1;  // with a byte to spare, at which the last word ends
  if (bytes_.size() < 64 * (groups + 1)) bytes_.resize(64 * (groups + 1));
  if (classes_.size() < groups) classes_.resize(groups);
  std::memcpy(bytes_.data(), window.data(), window.size());
  std::memset(&bytes_[window.size()], 0, 64);
  line_feeds_ = classify_bytes(bytes_.data(), groups, classes_.data());
  if (offset + window.size() < text.size()) bytes_[window.size()] = text[offset + window.size()];

  classify_wide_characters(window);
  uint64_t carry = 0;
  for (ByteClasses& group : std::span(classes_).first(groups)) {
    const uint64_t before = group.word << 1 | carry;
    carry = group.word >> 63;
    group.word ^= before;
  }
  // Past kWindowSize there is just one word.
  if (const size_t most = std::min(window.size(), kWindowSize) + 128; word_edges_.size() < most) {
    word_edges_.resize(most);
    punctuation_.resize(most);
  }
  word_edge_count_ = list_bits(classes_.data(), groups, &ByteClasses::word, word_edges_.data());
  punctuation_count_ = list_bits(classes_.data(), groups, &ByteClasses::punctuation, punctuation_.data());
  mark_spans(offset, window.size(), spans);
  return offset + window.size();
}

void TermWindow::classify_wide_characters(std::string_view window) {
  characters_.clear();
  is_ascii_ = true;
  for (size_t group = 0; group <= window.size() / 64; ++group) {
    for (uint64_t bits = classes_[group].wide; bits != 0; bits &= bits - 1) {
      is_ascii_ = false;
      const size_t at = 64 * group + std::countr_zero(bits);
      if (text::is_continuation(window[at])) continue;
      const auto [code, size] = text::decode_wide(window.substr(at));
      if (text::classify(code) == text::CharacterClass::Word) {
        for (size_t i = at; i < at + size; ++i) classes_[i / 64].word |= uint64_t{1} << i % 64;
      } else if (code != text::kInvalid) {
        characters_.push_back(at);
      }
    }
  }
}

void TermWindow::mark_spans(size_t offset, size_t size, std::span<const text::Span>& spans) {
  outside_code_.assign(size / 64 + 1, 0);
  for (; !spans.empty() && spans[0].begin < offset + size; spans = spans.subspan(1)) {
    const size_t begin = std::max<size_t>(spans[0].begin, offset) - offset;
    const size_t end = std::min<size_t>(spans[0].end - offset, size);
    // A flip at each edge, and whole words between them.
    outside_code_[begin / 64] ^= ~uint64_t{0} << begin % 64;
    std::fill_n(&outside_code_[begin / 64] + 1, end / 64 - begin / 64, ~uint64_t{0});
    outside_code_[end / 64] ^= ~uint64_t{0} << end % 64;
    if (spans[0].end > offset + size) break;
  }
}

}  // namespace lode::index
