#include "ir/types.h"

#include <fmt/core.h>

namespace lode::ir {
namespace {

constexpr int kMaxSpelledDepth = 64;
constexpr size_t kMaxSpelledLength = 2000;
constexpr int kMaxAliasChain = 16;  // names can stand for each other in a ring

uint64_t leaf_hash(TypeKind kind, uint64_t size) { return mix(static_cast<uint64_t>(kind), size); }

}  // namespace

Types::Types() {
  for (TypeId id = 0; id < kFirstInteger; ++id) {
    const auto kind = static_cast<TypeKind>(id);
    types_.push_back({.kind = kind, .hash = leaf_hash(kind, 0)});
  }
  for (uint64_t bits = 0; bits <= kReadyIntegers; ++bits) {
    types_.push_back({.kind = TypeKind::kInteger, .size = bits, .hash = leaf_hash(TypeKind::kInteger, bits)});
  }
}

void Types::clear() {
  types_.resize(kFirstInteger + kReadyIntegers + 1);
  members_.clear();
  ids_.clear();
}

TypeId Types::make(TypeKind kind, TypeId inner, uint64_t size, std::span<const TypeId> members) {
  if (kind == TypeKind::kPointer && inner == kNone && size == 0) return kPointerType;
  uint64_t key = mix(uint64_t{inner} << 8 | static_cast<uint64_t>(kind), size);
  for (const TypeId member : members) key = mix(key, member);
  TypeId& id = ids_[key];
  if (id != kNone) return id;

  uint64_t hash = leaf_hash(kind, size);
  if (kind != TypeKind::kPointer && inner != kNone) hash = mix(hash, types_[inner].hash);
  for (const TypeId member : members) hash = mix(hash, types_[member].hash);
  id = types_.size();
  types_.push_back({kind, inner, size, hash, static_cast<uint32_t>(members_.size()),
                    static_cast<uint32_t>(members.size())});
  members_.insert(members_.end(), members.begin(), members.end());
  return id;
}

TypeId Types::make_spelled(TypeKind kind, std::string_view text, uint64_t hash) {
  TypeId& id = ids_[hash];
  if (id == kNone) {
    id = types_.size();
    types_.push_back({.kind = kind, .hash = leaf_hash(kind, hash), .text = text});
  }
  return id;
}

TypeId Types::resolve(TypeId id) const {
  for (int hops = 0; types_[id].kind == TypeKind::kNamed; ++hops) {
    if (types_[id].inner == kNone || hops == kMaxAliasChain) return kUnknownType;
    id = types_[id].inner;
  }
  return id;
}

TypeId Types::shaped_like(TypeId shape, TypeId element) {
  return is_vector(types_[shape].kind) ? make(types_[shape].kind, element, types_[shape].size) : element;
}

TypeId Types::element(TypeId id, uint64_t index) const {
  id = resolve(id);
  const Type& type = types_[id];
  if (is_struct(type.kind)) return index < type.member_count ? members(id)[index] : kUnknownType;
  return type.inner == kNone ? kUnknownType : type.inner;
}

std::string Types::spell(TypeId id, bool typed_pointers) const {
  std::string out;
  spell(id, typed_pointers, 0, out);
  return out;
}

void Types::spell(TypeId id, bool typed_pointers, int depth, std::string& out) const {
  if (depth > kMaxSpelledDepth || out.size() > kMaxSpelledLength) {
    out += "...";
    return;
  }
  const Type& type = types_[id];
  const auto inner = [&] { spell(type.inner, typed_pointers, depth + 1, out); };
  const auto list = [&] {
    std::string_view separator;
    for (const TypeId member : members(id)) {
      const bool last = out.size() > kMaxSpelledLength;
      out += separator;
      spell(member, typed_pointers, depth + 1, out);
      if (last) break;
      separator = ", ";
    }
  };
  switch (type.kind) {
    case TypeKind::kInteger:
      out += 'i' + std::to_string(type.size);
      break;
    case TypeKind::kPointer: {
      const std::string space = type.size == 0 ? "" : fmt::format(" addrspace({})", type.size);
      if (typed_pointers && type.inner != kNone) {
        inner();
        out += space + '*';
      } else {
        out += "ptr" + space;
      }
      break;
    }
    case TypeKind::kVector:
    case TypeKind::kScalableVector:
    case TypeKind::kArray:
      out += type.kind == TypeKind::kArray ? "[" : type.kind == TypeKind::kVector ? "<" : "<vscale x ";
      out += std::to_string(type.size) + " x ";
      inner();
      out += type.kind == TypeKind::kArray ? ']' : '>';
      break;
    case TypeKind::kStruct:
    case TypeKind::kPackedStruct: {
      const std::string_view padding = type.member_count == 0 ? "" : " ";
      (out += type.kind == TypeKind::kStruct ? "{" : "<{") += padding;
      list();
      (out += padding) += type.kind == TypeKind::kStruct ? "}" : "}>";
      break;
    }
    case TypeKind::kFunction:
      inner();
      out += " (";
      list();
      out += type.size == 0 ? ")" : type.member_count == 0 ? "...)" : ", ...)";
      break;
    case TypeKind::kNamed:
    case TypeKind::kTarget:
      if (type.kind == TypeKind::kNamed) out += '%';
      out += type.text.substr(0, kMaxSpelledLength);
      break;
    default:
      out += kTypeNames[static_cast<size_t>(type.kind)];
  }
}

}  // namespace lode::ir
