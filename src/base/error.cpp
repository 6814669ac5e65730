#include "base/error.h"

#include <fmt/core.h>

#include <algorithm>
#include <cerrno>
#include <system_error>

namespace lode {
namespace {

bool starts_character(char byte) { return (byte & 0xC0) != 0x80; }

size_t count_characters(std::string_view text) { return std::ranges::count_if(text, starts_character); }

std::string point_at(std::string_view reason, std::string_view input, size_t offset) {
  constexpr size_t kMargin = 100;  // bytes of a long input shown on each side
  offset = std::min(offset, input.size());
  size_t begin = offset - std::min(offset, kMargin);
  size_t end = std::min(input.size(), offset + kMargin);
  while (begin > 0 && !starts_character(input[begin])) --begin;
  while (end < input.size() && !starts_character(input[end])) ++end;

  std::string shown(input.substr(begin, end - begin));
  std::ranges::replace_if(shown, [](unsigned char byte) { return byte < ' '; }, ' ');
  const std::string indent(count_characters(input.substr(begin, offset - begin)), ' ');
  return fmt::format("{} at column {}\n  {}\n  {}^", reason, count_characters(input.substr(0, offset)) + 1,
                     shown, indent);
}

}  // namespace

SystemError::SystemError(std::string_view subject, int code)
    : Error(fmt::format("{}: {}", subject, std::generic_category().message(code))), code_(code) {}

SystemError::SystemError(std::string_view subject) : SystemError(subject, errno) {}

SyntaxError::SyntaxError(std::string reason, std::string_view input, size_t offset)
    : Error(point_at(reason, input, offset)), reason_(std::move(reason)), offset_(offset) {}

}  // namespace lode
