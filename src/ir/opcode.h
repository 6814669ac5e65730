// The instructions of LLVM 2 to 22, their flags and their predicates. These numbers are stored in indexes.
#pragma once

#include <cstdint>
#include <string_view>

namespace lode::ir {

// clang-format off
enum class Opcode : uint8_t {
  kUnknown,
  kRet, kBr, kSwitch, kIndirectBr, kInvoke, kCallBr, kResume, kUnwind, kUnreachable,
  kCatchSwitch, kCatchRet, kCleanupRet,
  kAdd, kMul, kAnd, kOr, kXor, kFAdd, kFMul,
  kSub, kUDiv, kSDiv, kURem, kSRem, kShl, kLShr, kAShr, kFSub, kFDiv, kFRem,
  kTrunc, kZExt, kSExt, kFPTrunc, kFPExt, kFPToUI, kFPToSI, kUIToFP, kSIToFP,
  kPtrToInt, kPtrToAddr, kIntToPtr, kBitCast, kAddrSpaceCast,
  kICmp, kFCmp, kVICmp, kVFCmp,
  kFNeg, kSelect, kGetElementPtr, kExtractElement, kInsertElement, kShuffleVector,
  kExtractValue, kInsertValue, kGetResult,
  kFreeze, kPhi, kCall, kVAArg, kLandingPad, kCatchPad, kCleanupPad,
  kAlloca, kMalloc, kFree, kLoad, kStore, kFence, kCmpXchg, kAtomicRMW,
};

inline constexpr std::string_view kOpcodeNames[] = {
  "",
  "ret", "br", "switch", "indirectbr", "invoke", "callbr", "resume", "unwind", "unreachable",
  "catchswitch", "catchret", "cleanupret",
  "add", "mul", "and", "or", "xor", "fadd", "fmul",
  "sub", "udiv", "sdiv", "urem", "srem", "shl", "lshr", "ashr", "fsub", "fdiv", "frem",
  "trunc", "zext", "sext", "fptrunc", "fpext", "fptoui", "fptosi", "uitofp", "sitofp",
  "ptrtoint", "ptrtoaddr", "inttoptr", "bitcast", "addrspacecast",
  "icmp", "fcmp", "vicmp", "vfcmp",
  "fneg", "select", "getelementptr", "extractelement", "insertelement", "shufflevector",
  "extractvalue", "insertvalue", "getresult",
  "freeze", "phi", "call", "va_arg", "landingpad", "catchpad", "cleanuppad",
  "alloca", "malloc", "free", "load", "store", "fence", "cmpxchg", "atomicrmw",
};
// clang-format on
static_assert(std::size(kOpcodeNames) == static_cast<size_t>(Opcode::kAtomicRMW) + 1);

constexpr bool is_terminator(Opcode op) { return op >= Opcode::kRet && op <= Opcode::kCleanupRet; }
constexpr bool is_commutative(Opcode op) { return op >= Opcode::kAdd && op <= Opcode::kFMul; }
constexpr bool is_binary(Opcode op) { return op >= Opcode::kAdd && op <= Opcode::kFRem; }
constexpr bool is_cast(Opcode op) { return op >= Opcode::kTrunc && op <= Opcode::kAddrSpaceCast; }
constexpr bool is_comparison(Opcode op) { return op >= Opcode::kICmp && op <= Opcode::kVFCmp; }
constexpr bool is_call(Opcode op) {
  return op == Opcode::kCall || op == Opcode::kInvoke || op == Opcode::kCallBr;
}
// Whether the result depends on the operands alone.
constexpr bool is_pure(Opcode op) { return op >= Opcode::kAdd && op <= Opcode::kGetResult; }

// Flag N is the bit 1 << N.
inline constexpr std::string_view kFlagNames[] = {
    "nuw",  "nsw",      "tail",     "inbounds", "nusw", "exact",    "disjoint",
    "nneg", "samesign", "nnan",     "ninf",     "nsz",  "arcp",     "contract",
    "afn",  "reassoc",  "volatile", "atomic",   "weak", "musttail", "notail"};

// The flags that a keyword sets: `fast` and `inbounds` imply others.
constexpr uint32_t flags_of(std::string_view keyword) {
  const auto bit = [](std::string_view name) -> uint32_t {
    for (size_t i = 0; i < std::size(kFlagNames); ++i) {
      if (kFlagNames[i] == name) return 1U << i;
    }
    return 0;
  };
  if (keyword == "fast") return 2 * bit("reassoc") - bit("nnan");
  return bit(keyword) | (keyword == "inbounds" ? bit("nusw") : 0);
}

// A comparison's predicate or an atomicrmw's operation; 0 for none.
using Predicate = uint8_t;

// 0 if `opcode` takes no such word.
Predicate find_predicate(Opcode opcode, std::string_view word);
// The predicate that gives the same result once the operands change places.
Predicate swapped(Predicate predicate);
// -1 for a kind of "less", 1 for a kind of "greater", else 0.
int direction(Predicate predicate);

// An intrinsic's name without its types: "llvm.smax" for "llvm.smax.v4i32". Other names stay whole.
std::string_view intrinsic_stem(std::string_view name);
// Whether the first two arguments of the function so named may change places.
bool is_commutative_intrinsic(std::string_view name);

}  // namespace lode::ir
