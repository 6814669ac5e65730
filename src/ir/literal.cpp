#include "ir/literal.h"

#include <bit>
#include <charconv>
#include <cstdlib>
#include <string>
#include <vector>

#include "base/bytes.h"
#include "base/hash.h"
#include "ir/lexer.h"

namespace lode::ir {
namespace {

constexpr size_t kDigitsInAWord = 18;
// Conversion takes quadratic time, so a longer number is known by its spelling.
constexpr size_t kMaxDigits = 2000;

int64_t sign_extended(uint64_t value, uint64_t width) {
  return width >= 64 ? value : static_cast<int64_t>(value << (64 - width)) >> (64 - width);
}

// Two's complement, low limb first, with enough limbs to spare for the sign.
using Limbs = std::vector<uint32_t>;

void multiply_add(Limbs& limbs, uint64_t factor, uint64_t carry) {
  for (uint32_t& limb : limbs) {
    carry += limb * factor;
    limb = carry;
    carry >>= 32;
  }
}

// Sets every bit from `from` up to `bit`, and returns whether that changed nothing.
bool fill_from(Limbs& limbs, uint64_t from, bool bit) {
  bool same = true;
  for (size_t i = from / 32; i < limbs.size(); ++i) {
    const uint32_t mask = i == from / 32 ? ~0U << from % 32 : ~0U;
    const uint32_t filled = bit ? limbs[i] | mask : limbs[i] & ~mask;
    same = same && filled == limbs[i];
    limbs[i] = filled;
  }
  return same;
}

bool sign_extend(Limbs& limbs, uint64_t width) {
  if (width > limbs.size() * 32) return true;
  return fill_from(limbs, width, (limbs[(width - 1) / 32] >> (width - 1) % 32 & 1) != 0);
}

IntegerValue long_integer_value(std::string_view text, uint64_t width) {
  if (text.size() > kMaxDigits) return {hash64(text)};
  const bool hexadecimal = text[0] == 'u' || text[0] == 's';
  Limbs limbs(text.size() / 8 + 3);
  uint64_t bits = 0;  // that an `s0x` number takes its sign from
  for (const char c : text.substr(hexadecimal ? 3 : 0)) {
    if (const int digit = hex_digit(c); digit >= 0) {
      multiply_add(limbs, hexadecimal ? 16 : 10, digit);
      bits += bits == 0 ? std::bit_width(static_cast<unsigned>(digit)) : 4;
    }
  }
  if (text[0] == 's' && bits > 0) sign_extend(limbs, bits);
  if (text[0] == '-') {
    for (uint32_t& limb : limbs) limb = ~limb;
    multiply_add(limbs, 1, 1);
  }
  const bool fits_unsigned = limbs.back() == 0 && fill_from(limbs, width, false);
  const bool negative = limbs.back() != 0;
  const bool fits_signed = sign_extend(limbs, width);
  while (limbs.size() > 2 && limbs.back() == (limbs[limbs.size() - 2] >> 31 != 0 ? ~0U : 0)) limbs.pop_back();
  const std::string_view bytes = bytes_of(std::span<const uint32_t>(limbs));
  return {limbs.size() == 2 ? load<uint64_t>(bytes.data()) : hash64(bytes),
          negative ? fits_signed : fits_unsigned};
}

double half_value(uint64_t bits) {
  const int exponent = bits >> 10 & 31;
  const uint64_t fraction = bits & 1023;
  const double size = exponent == 31  ? std::bit_cast<double>(uint64_t{0x7FF} << 52 | fraction << 42)
                      : exponent == 0 ? static_cast<double>(fraction) * 0x1p-24
                                      : static_cast<double>((fraction + 1024) << exponent) * 0x1p-25;
  return (bits & 0x8000) != 0 ? -size : size;
}

}  // namespace

IntegerValue integer_value(std::string_view text, uint64_t width) {
  width = std::max<uint64_t>(width, 1);
  const bool negative = text[0] == '-';
  if (text.size() > kDigitsInAWord || !(negative || is_digit(text[0])))
    return long_integer_value(text, width);
  int64_t value = 0;
  for (const char c : text.substr(negative ? 1 : 0)) value = value * 10 + (c - '0');
  if (negative) value = -value;
  const int64_t extended = sign_extended(value, width);
  return {static_cast<uint64_t>(extended), extended == value || value >> width == 0};
}

uint64_t float_value(std::string_view text) {
  if (text.starts_with('+')) text.remove_prefix(1);
  const char* end = text.data() + text.size();
  if (!text.starts_with("0x")) {
    // from_chars() would make each command load the maths library.
    const std::string number(text.data(), end);
    char* rest = nullptr;
    const double value = std::strtod(number.c_str(), &rest);
    return rest != number.c_str() ? std::bit_cast<uint64_t>(value) : hash64(text);
  }
  const char format = hex_digit(text[2]) < 0 ? text[2] : '\0';
  uint64_t bits = 0;
  const bool fits = std::from_chars(text.data() + (format == '\0' ? 2 : 3), end, bits, 16).ec == std::errc();
  if (fits && (format == '\0' || bits == 0)) return bits;
  if (format == 'H') return std::bit_cast<uint64_t>(half_value(bits));
  if (format == 'R')
    return std::bit_cast<uint64_t>(double{std::bit_cast<float>(static_cast<uint32_t>(bits << 16))});
  uint64_t hash = 0;
  for (const char c : text) hash = mix(hash, c | 32);
  return hash;
}

void Elements::add(const Literal& element) {
  hash_ = mix(hash_, element.exact);
  if (element.exact == kPoisonLiteral) {
    poison_ = true;
  } else if (values_++ == 0) {
    first_ = element;
  } else {
    equal_ = equal_ && element.exact == first_.exact;
  }
}

Literal Elements::result() const {
  if (values_ == 0) return Literal::of(poison_ ? kPoisonLiteral : 0);
  if (!equal_) return Literal::of(hash_);
  return {poison_ ? hash_ : first_.exact, first_.lane, first_.integer};
}

}  // namespace lode::ir
