// Constants reduced to their values, so that different spellings compare equal.
#pragma once

#include <cstdint>
#include <string_view>

#include "ir/id_map.h"

namespace lode::ir {

// A constant's value, whatever its type. Zero of any type is 0; an integer that fits is itself, sign-extended
// from its width; a double is its bits; an aggregate of equal elements is that element; the rest are hashes.
struct Literal {
  uint64_t exact = 0;
  uint64_t lane = 0;     // the same with poison lanes set aside
  bool integer = false;  // `lane` is an integer

  static Literal of(uint64_t value, bool integer = false) { return {value, value, integer}; }
};

inline constexpr uint64_t kUndefLiteral = 0xA3C59AC3D1B54A33;
inline constexpr uint64_t kPoisonLiteral = 0x8CB92BA72F3D8DD7;

struct IntegerValue {
  uint64_t value = 0;  // as in Literal
  bool fits = true;    // in its width, signed or unsigned
};

// Takes the text of a kInteger token.
IntegerValue integer_value(std::string_view text, uint64_t width);
// Takes the text of a kFloat token.
uint64_t float_value(std::string_view text);

// Builds an aggregate's literal from those of its elements.
class Elements {
 public:
  void add(const Literal& element);
  Literal result() const;

 private:
  uint64_t hash_ = 0;
  Literal first_;  // that is not poison
  uint32_t values_ = 0;
  bool poison_ = false;
  bool equal_ = true;
};

}  // namespace lode::ir
