#include "regex/literal.h"

#include <algorithm>
#include <vector>

#include "regex/probes.h"
#include "text/unicode.h"

namespace lode::regex {

Literal::Literal(std::string_view needle, bool ignore_case) : needle_(needle), ignore_case_(ignore_case) {
  std::vector<Probe> candidates;
  for (uint32_t offset = 0; char& byte : needle_) {
    const uint8_t mask = ignore_case && text::is_letter(byte) ? 'a' - 'A' : 0;
    byte = static_cast<char>(byte | mask);
    candidates.push_back({offset++, mask, static_cast<uint8_t>(byte)});
  }
  if (!candidates.empty()) probes_ = choose_probes(candidates);
}

size_t Literal::find(std::string_view text, size_t from) const {
  if (needle_.empty()) return from <= text.size() ? from : std::string_view::npos;
  for (; (from = scan(probes_, false, text, from)) != std::string_view::npos; ++from) {
    const std::string_view found = text.substr(from, needle_.size());
    if (ignore_case_ ? std::ranges::equal(found, needle_, {}, text::to_lower) : found == needle_) break;
  }
  return from;
}

}  // namespace lode::regex
