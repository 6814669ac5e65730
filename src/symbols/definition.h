#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace lode::symbols {

// A place where a name is defined. Whoever hands one out owns its text.
struct Definition {
  std::string_view name;
  std::string_view kind;       // as ctags names it: "function", "macro", "member"
  std::string_view scope;      // "Outer::Inner", "Lists", or empty
  std::string_view signature;  // "(int a,char * b)", or empty
  uint32_t line = 0;           // from 1
  uint32_t last_line = 0;      // of its body; 0 if unknown

  bool operator==(const Definition&) const = default;
};

// "function", or "member in Foo".
inline std::string describe(const Definition& definition) {
  std::string text(definition.kind);
  return definition.scope.empty() ? text : (text += " in ") += definition.scope;
}

}  // namespace lode::symbols
