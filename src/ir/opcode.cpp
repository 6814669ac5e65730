#include "ir/opcode.h"

#include <algorithm>

namespace lode::ir {
namespace {

// From 1. Orderings come first, each "less" just before its "greater".
// clang-format off
constexpr std::string_view kPredicates[] = {
  "", "slt", "sgt", "sle", "sge", "ult", "ugt", "ule", "uge", "olt", "ogt", "ole", "oge",
  "eq", "ne", "oeq", "one", "ord", "ueq", "une", "uno", "true", "false",
  "xchg", "add", "sub", "and", "nand", "or", "xor", "max", "min", "umax", "umin", "fadd", "fsub", "fmax", "fmin",
  "fmaximum", "fminimum", "uinc_wrap", "udec_wrap", "usub_cond", "usub_sat",
};
// clang-format on
constexpr Predicate kLastOrdering = 12;
constexpr Predicate kFirstOperation = 23;
static_assert(kPredicates[kLastOrdering] == "oge" && kPredicates[kFirstOperation] == "xchg");

// As in IntrinsicInst::isCommutative.
constexpr std::string_view kCommutativeIntrinsics[] = {"fma",
                                                       "fmuladd",
                                                       "maximum",
                                                       "maximumnum",
                                                       "maxnum",
                                                       "minimum",
                                                       "minimumnum",
                                                       "minnum",
                                                       "sadd.sat",
                                                       "sadd.with.overflow",
                                                       "smax",
                                                       "smin",
                                                       "smul.fix",
                                                       "smul.fix.sat",
                                                       "smul.with.overflow",
                                                       "uadd.sat",
                                                       "uadd.with.overflow",
                                                       "umax",
                                                       "umin",
                                                       "umul.fix",
                                                       "umul.fix.sat",
                                                       "umul.with.overflow"};

constexpr std::string_view kIntrinsicPrefix = "llvm.";

// Whether one part of an intrinsic's name spells a type: "i32", "p0i8", "nxv4f32".
bool is_mangled_type(std::string_view part) {
  const size_t digit = part.find_first_of("0123456789");
  if (digit == std::string_view::npos) return false;
  const std::string_view kind = part.substr(0, digit);
  return kind == "i" || kind == "f" || kind == "p" || kind == "v" || kind == "nxv" || kind == "bf" ||
         kind == "ppcf";
}

}  // namespace

Predicate find_predicate(Opcode opcode, std::string_view word) {
  if (!is_comparison(opcode) && opcode != Opcode::kAtomicRMW) return 0;
  const auto* first = kPredicates + (is_comparison(opcode) ? 1 : kFirstOperation);
  const auto* last = is_comparison(opcode) ? kPredicates + kFirstOperation : std::end(kPredicates);
  const auto* found = std::find(first, last, word);
  return found == last ? 0 : found - kPredicates;
}

int direction(Predicate predicate) {
  if (predicate == 0 || predicate > kLastOrdering) return 0;
  return predicate % 2 == 1 ? -1 : 1;
}

Predicate swapped(Predicate predicate) { return predicate - direction(predicate); }

std::string_view intrinsic_stem(std::string_view name) {
  if (!name.starts_with(kIntrinsicPrefix)) return name;
  for (size_t dot = name.rfind('.'); dot >= kIntrinsicPrefix.size() && is_mangled_type(name.substr(dot + 1));
       dot = name.rfind('.')) {
    name = name.substr(0, dot);
  }
  return name;
}

bool is_commutative_intrinsic(std::string_view name) {
  if (!name.starts_with(kIntrinsicPrefix) || name.size() == kIntrinsicPrefix.size()) return false;
  const char first = name[kIntrinsicPrefix.size()];
  if (first != 'f' && first != 'm' && first != 's' && first != 'u') return false;
  return std::ranges::binary_search(kCommutativeIntrinsics,
                                    intrinsic_stem(name).substr(kIntrinsicPrefix.size()));
}

}  // namespace lode::ir
