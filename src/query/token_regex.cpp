#include "query/token_regex.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "base/error.h"
#include "index/terms.h"

namespace lode::query {
namespace {

constexpr uint32_t kMaxNumbers = 10000;

void put_literal(std::string& out, char byte) {
  out += index::is_punctuation(byte) ? fmt::format("\\x{:02x}", byte) : std::string(1, byte);
}

// With bounds of one width, numbers have that width; otherwise they may have leading zeros.
std::string numbers_between(std::string_view range) {
  uint32_t low = 0;
  uint32_t high = 0;
  const auto first = std::from_chars(range.begin(), range.end(), low);
  const bool has_dash = first.ec == std::errc() && first.ptr != range.end() && *first.ptr == '-';
  const auto second = has_dash ? std::from_chars(first.ptr + 1, range.end(), high) : first;
  if (!has_dash || second.ec != std::errc() || second.ptr != range.end()) {
    throw Error("`<` starts a range of numbers, such as <1-12>; write \\< for the character");
  }
  if (low > high) std::swap(low, high);
  if (high - low >= kMaxNumbers) throw Error(fmt::format("a range may hold {} numbers at most", kMaxNumbers));
  const size_t width = first.ptr - range.begin();
  const bool is_fixed = range.size() == 2 * width + 1;
  std::string out = is_fixed ? "(?:" : "(?:0*(?:";
  for (uint64_t number = low; number <= high; ++number) {
    out += fmt::format("{}{:0{}}", number == low ? "" : "|", number, is_fixed ? width : 1);
  }
  return out + (is_fixed ? ")" : "))");
}

}  // namespace

std::string translate_token_regex(std::string_view lucene) {
  std::string out;
  bool in_class = false;
  for (size_t at = 0; at < lucene.size(); ++at) {
    const char byte = lucene[at];
    const auto take_until = [&](char end) {
      const size_t close = lucene.find(end, at + 1);
      if (close == lucene.npos) throw Error(fmt::format("the regex has a {} with no {}", byte, end));
      const std::string_view inside = lucene.substr(at + 1, close - at - 1);
      at = close;
      return inside;
    };
    if (byte == '\\' && at + 1 < lucene.size()) {
      if (std::string_view("dDwWsS").find(lucene[++at]) != lucene.npos) out += '\\';
      put_literal(out, lucene[at]);
    } else if (in_class) {
      in_class = byte != ']';
      byte == ']' || byte == '^' || byte == '-' ? out.push_back(byte) : put_literal(out, byte);
    } else if (byte == '"') {
      out += "(?:";
      for (const char quoted : take_until('"')) put_literal(out, quoted);
      out += ')';
    } else if (byte == '<') {
      out += numbers_between(take_until('>'));
    } else if (byte == '&' || byte == '~' || byte == '#') {
      throw Error(fmt::format("Lucene's {0} operator is not supported; write \\{0} for the character", byte));
    } else if (byte == '@') {
      out += "(?:.*)";
    } else if (byte == '^' || byte == '$' || (byte == '?' && out.ends_with('('))) {
      put_literal(out, byte);
    } else {
      in_class = byte == '[';
      out += byte;
    }
  }
  return out;
}

std::string translate_wildcard(std::string_view wildcard) {
  std::string out;
  for (size_t at = 0; at < wildcard.size(); ++at) {
    if (wildcard[at] == '*' || wildcard[at] == '?') {
      out += wildcard[at] == '*' ? ".*" : ".";
    } else {
      put_literal(out, wildcard[wildcard[at] == '\\' && at + 1 < wildcard.size() ? ++at : at]);
    }
  }
  return out;
}

}  // namespace lode::query
