#include "index/definition_format.h"

#include <algorithm>
#include <array>

#include "base/hash.h"
#include "text/unicode.h"

namespace lode::index {

uint64_t name_hash(std::string_view name) {
  std::array<char, 128> folded;
  uint64_t hash = 0;
  if (name.size() <= folded.size() && text::is_ascii(name)) {
    std::ranges::transform(name, folded.begin(), text::to_lower);
    hash = hash64({folded.data(), name.size()});
  } else {
    hash = hash64(text::fold(name));
  }
  return hash & ~uint64_t{0} << (64 - NameLayout::kHashBits);
}

bool is_function_body(const symbols::Definition& definition) {
  constexpr std::string_view kFunctions[] = {"function",   "method",    "func",
                                             "subroutine", "procedure", "singletonMethod"};
  if (definition.last_line < definition.line) return false;
  return std::ranges::count(kFunctions, definition.kind) > 0 ||
         (!definition.signature.empty() && definition.kind != "macro" && definition.kind != "prototype");
}

bool is_main(const symbols::Definition& definition) {
  constexpr std::string_view kLesser[] = {"prototype", "externvar", "member", "field",
                                          "label",     "namespace", "package"};
  return std::ranges::count(kLesser, definition.kind) == 0 || is_function_body(definition);
}

}  // namespace lode::index
