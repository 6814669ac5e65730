#include "regex/reader.h"

#include <fmt/core.h>
#include <utf8proc.h>

#include <algorithm>
#include <charconv>

#include "base/error.h"
#include "regex/regex.h"
#include "text/unicode.h"

namespace lode::regex {
namespace {

std::optional<uint32_t> to_number(std::string_view digits, int base) {
  uint32_t number = 0;
  const auto [end, error] = std::from_chars(digits.begin(), digits.end(), number, base);
  return error == std::errc() && end == digits.end() ? std::optional(number) : std::nullopt;
}

}  // namespace

bool Reader::take(std::string_view text) {
  if (!at(text)) return false;
  skip(text.size());
  return true;
}

void Reader::skip_ignored() {
  while (flags.skip_spaces && !at_end()) {
    if (at("#")) {
      offset_ = std::min(pattern_.find('\n', offset_), pattern_.size());
    } else if (std::string_view(" \t\n\v\f\r").find(rest()[0]) != std::string_view::npos) {
      skip(1);
    } else {
      return;
    }
  }
}

void Reader::fail(std::string reason, size_t offset) const {
  throw SyntaxError(std::move(reason), pattern_, offset);
}

char32_t Reader::note(char32_t code) {
  saw_literal = true;
  saw_upper_case |= code < 0x80 ? code >= 'A' && code <= 'Z'
                                : utf8proc_category(static_cast<int32_t>(code)) == UTF8PROC_CATEGORY_LU;
  if (code == '\r') ++carriage_returns;
  return code;
}

char32_t Reader::read_plain() {
  const auto [code, size] = text::decode(rest());
  if (code == text::kInvalid) fail("invalid UTF-8 (write a raw byte as (?-u:\\xFF))", offset_);
  skip(size);
  return note(code);
}

char32_t Reader::read_character() { return at("\\") ? note(read_escape()) : read_plain(); }

char32_t Reader::read_escape() {
  const size_t start = offset_++;
  if (at_end()) fail("a backslash with nothing after it", start);
  const char letter = pattern_[offset_++];
  if (const size_t i = std::string_view("afnrtv").find(letter); i != std::string_view::npos) {
    return U"\a\f\n\r\t\v"[i];
  }
  if (letter == 'x') return read_hex(2, start);
  if (letter == 'u') return read_hex(4, start);
  if (letter == 'U') return read_hex(8, start);
  if (text::is_digit(letter)) {
    const std::string_view three = pattern_.substr(start + 1, 3);
    const std::string_view octal = three.substr(0, three.find_first_not_of("01234567"));
    if (letter != '0' && octal.size() < 3) fail("backreferences are not supported", start);
    skip(octal.size() - 1);
    return *to_number(octal, 8);
  }
  if (letter == '<' || letter == '>')
    fail("\\< and \\> are not supported (use \\b, or drop the backslash)", start);
  if (!text::is_ascii(letter) || text::is_letter(letter)) fail("unknown escape", start);
  return static_cast<char32_t>(letter);
}

char32_t Reader::read_hex(size_t digits, size_t start) {
  const bool braced = take("{");
  if (braced) digits = rest().find('}');
  const auto code = digits <= rest().size() ? to_number(rest().substr(0, digits), 16) : std::nullopt;
  if (!code) fail("invalid hexadecimal escape", start);
  if (*code > kLastCharacter || is_surrogate(*code)) fail("not a Unicode character", start);
  skip(digits + (braced ? 1 : 0));
  return *code;
}

std::optional<CharClass> Reader::read_class_escape() {
  if (!at("\\") || rest().size() < 2) return std::nullopt;
  const char letter = rest()[1];
  const char lower = text::to_lower(letter);
  if (std::string_view("dswp").find(lower) == std::string_view::npos) return std::nullopt;
  const size_t start = offset_;
  skip(2);
  CharClass members = lower == 'p' ? read_property(start) : perl_class(lower, flags.unicode);
  members.negated ^= letter != lower;
  return members;
}

CharClass Reader::read_property(size_t start) {
  if (!flags.unicode) fail("a Unicode class under (?-u)", start);
  const bool braced = take("{");
  const bool negated = braced && take("^");
  const size_t size = braced ? rest().find('}') : 1;
  if (size > rest().size()) fail("unfinished Unicode class", start);
  std::optional<CharClass> members = unicode_class(rest().substr(0, size));
  if (!members) fail("unknown Unicode class (name a category such as Lu, or a script such as Greek)", start);
  skip(size + (braced ? 1 : 0));
  members->folding = flags.folding();
  members->negated ^= negated;
  return std::move(*members);
}

std::optional<CharClass> Reader::read_posix_class() {
  if (!at("[:")) return std::nullopt;
  const size_t end = rest().find_first_not_of("^abcdefghijklmnopqrstuvwxyz", 2);
  if (end == std::string_view::npos || !rest().substr(end).starts_with(":]")) return std::nullopt;
  const bool negated = at("[:^");
  std::optional<CharClass> members = posix_class(rest().substr(0, end).substr(negated ? 3 : 2));
  if (!members) fail("unknown POSIX class", offset_);
  skip(end + 2);
  members->folding = flags.folding();
  members->negated = negated;
  return members;
}

CharClass Reader::read_brackets(size_t depth) {
  const size_t start = offset_++;
  skip_ignored();
  const bool negated = take("^");
  const size_t returns_before = carriage_returns;
  CharClass members = read_union(start, depth, true);
  while (!take("]")) {
    if (at("~~")) fail("the class operator ~~ is not supported", offset_);
    const bool subtracts = at("--");
    skip(2);
    CharClass other = read_union(start, ++depth, false);
    members = complement(complement(std::move(members)));
    members.parts.push_back(subtracts ? std::move(other) : complement(std::move(other)));
  }
  members.negated ^= negated;
  if (negated) carriage_returns = returns_before;
  return members;
}

// Reads up to the closing bracket, or an operator.
CharClass Reader::read_union(size_t start, size_t depth, bool is_first) {
  if (depth > kMaxNesting) fail(fmt::format("nested more than {} deep", kMaxNesting), offset_);
  CharClass members{.folding = flags.folding()};
  skip_ignored();
  if (is_first && take("]")) {
    if (at("-") && !at("-]")) fail("a range that starts at ] must escape it", offset_ - 1);
    members.ranges.push_back({']', ']'});
  } else if (is_first) {
    if (at("--") && !at("--]")) fail("a range that starts at - must escape it", offset_);
    while (take("-")) members.ranges.push_back({'-', '-'});
  }
  for (skip_ignored(); !at("]") && !at("&&") && !at("--") && !at("~~"); skip_ignored()) {
    if (at_end()) fail("unclosed [", start);
    std::optional<CharClass> part = at("[") ? read_posix_class() : read_class_escape();
    if (!part && at("[")) part = read_brackets(depth + 1);
    if (part) {
      members.parts.push_back(std::move(*part));
    } else {
      members.ranges.push_back(read_range());
    }
  }
  return members;
}

CodeRange Reader::read_range() {
  const size_t start = offset_;
  const auto read_end = [&] {
    const bool escaped = at("\\");
    const char32_t code = read_character();
    if (!flags.unicode && code > (escaped ? 0xFF : 0x7F))
      fail("a Unicode character in a class under (?-u)", start);
    skip_ignored();
    return code;
  };
  const char32_t first = read_end();
  if (at("-]") || at("--") || rest() == "-" || !take("-")) return {first, first};
  const char32_t last = read_end();
  if (last < first) fail("a range that ends before it starts", start);
  return {first, last};
}

}  // namespace lode::regex
