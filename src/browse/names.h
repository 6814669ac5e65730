// Where names are defined.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "browse/view.h"

namespace lode::browse {

// A symbols::Definition that owns its text.
struct Symbol {
  index::FileId file = 0;
  std::string name, kind, scope, signature;
  uint32_t line = 0;
  uint32_t last_line = 0;  // 0 if unknown
  std::string text;        // its line, cut to a few hundred bytes around the name
  size_t column = 0;       // of the name in the whole line, in bytes from 0
};

// A file's definitions, in line order.
std::vector<Symbol> outline(const View& view, index::FileId file);

struct NameCard {
  std::vector<Symbol> definitions;  // the first few
  size_t defining_files = 0;
  size_t referring_files = 0;  // those too
};

// Bodies come before declarations, and those in the file at `from_path` before others.
NameCard describe_name(const View& view, std::string_view name, std::string_view from_path = "",
                       size_t most = 5);

}  // namespace lode::browse
