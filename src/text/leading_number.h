#pragma once

#include <charconv>
#include <concepts>
#include <cstdint>
#include <string_view>

namespace lode::text {

// The number that another program's output starts with; 0 if there is none, or it is too large.
template <std::integral Number = uint32_t>
Number leading_number(std::string_view digits, int base = 10) {
  Number number = 0;
  std::from_chars(digits.data(), digits.data() + digits.size(), number, base);
  return number;
}

}  // namespace lode::text
