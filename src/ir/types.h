#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "ir/id_map.h"

namespace lode::ir {

// clang-format off
enum class TypeKind : uint8_t {
  kUnknown, kVoid, kLabel, kMetadata, kToken, kOpaque, kMmx, kAmx,
  kHalf, kBFloat, kFloat, kDouble, kX86Fp80, kFp128, kPpcFp128,
  kPointer, kInteger, kVector, kScalableVector, kArray, kStruct, kPackedStruct, kFunction, kNamed, kTarget,
};

// The types that are one keyword, by kind.
inline constexpr std::string_view kTypeNames[] = {
  "?", "void", "label", "metadata", "token", "opaque", "x86_mmx", "x86_amx",
  "half", "bfloat", "float", "double", "x86_fp80", "fp128", "ppc_fp128",
  "ptr",
};
// clang-format on

constexpr bool is_floating(TypeKind kind) { return kind >= TypeKind::kHalf && kind <= TypeKind::kPpcFp128; }
constexpr bool is_vector(TypeKind kind) {
  return kind == TypeKind::kVector || kind == TypeKind::kScalableVector;
}
constexpr bool is_struct(TypeKind kind) {
  return kind == TypeKind::kStruct || kind == TypeKind::kPackedStruct;
}

using TypeId = uint32_t;

constexpr TypeId keyword_type(TypeKind kind) { return static_cast<TypeId>(kind); }
inline constexpr TypeId kUnknownType = keyword_type(TypeKind::kUnknown);
inline constexpr TypeId kVoidType = keyword_type(TypeKind::kVoid);
inline constexpr TypeId kLabelType = keyword_type(TypeKind::kLabel);
inline constexpr TypeId kMetadataType = keyword_type(TypeKind::kMetadata);
inline constexpr TypeId kTokenType = keyword_type(TypeKind::kToken);
inline constexpr TypeId kPointerType = keyword_type(TypeKind::kPointer);

struct Type {
  TypeKind kind = TypeKind::kUnknown;
  TypeId inner = kNone;  // a pointee, an element, a function's result, or what a name stands for
  uint64_t size = 0;     // bits, elements or address space; for a function, 1 if it is variadic
  uint64_t hash = 0;     // the same in every file and dialect: `i32*` has the hash of `ptr`
  uint32_t first_member = 0, member_count = 0;  // fields or parameters
  std::string_view text;                        // of a named or target type
};

// One file's types. Equal types have equal ids.
class Types {
 public:
  Types();
  void clear();

  const Type& operator[](TypeId id) const { return types_[id]; }
  size_t size() const { return types_.size(); }
  std::span<const TypeId> members(TypeId id) const {
    return std::span(members_).subspan(types_[id].first_member, types_[id].member_count);
  }

  TypeId integer(uint64_t bits) {
    return bits <= kReadyIntegers ? kFirstInteger + bits : make(TypeKind::kInteger, kNone, bits);
  }
  TypeId make(TypeKind kind, TypeId inner, uint64_t size, std::span<const TypeId> members = {});
  // A type known by its text, which has that hash. A named one stands for nothing until define().
  TypeId make_spelled(TypeKind kind, std::string_view text, uint64_t hash);
  void define(TypeId named, TypeId body) { types_[named].inner = body; }

  // What a named type stands for; any other type itself.
  TypeId resolve(TypeId id) const;
  // A vector's element; any other type itself.
  TypeId scalar(TypeId id) const { return is_vector(types_[id].kind) ? types_[id].inner : id; }
  // A vector of `element` as long as `shape`, or just `element` if `shape` is no vector.
  TypeId shaped_like(TypeId shape, TypeId element);
  // What a typed pointer points at, or an aggregate holds at `index`; else kUnknownType.
  TypeId element(TypeId id, uint64_t index = 0) const;

  // As LLVM prints it, with "..." in place of what is too deep or long to read.
  std::string spell(TypeId id, bool typed_pointers) const;

 private:
  static constexpr TypeId kFirstInteger = kPointerType + 1;
  static constexpr uint64_t kReadyIntegers = 128;

  void spell(TypeId id, bool typed_pointers, int depth, std::string& out) const;

  std::vector<Type> types_;
  std::vector<TypeId> members_;
  IdMap ids_;
};

}  // namespace lode::ir
