#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "symbols/ctags.h"

namespace lode::symbols {

// Each definition as "KIND SCOPE/NAME(SIGNATURE) LINE-LAST".
inline std::vector<std::string> describe(Ctags& ctags, std::string_view path, std::string_view text) {
  std::vector<std::string> lines;
  for (const Definition& d : ctags.definitions(path, text::detect_language(path, text), text)) {
    std::string& line = lines.emplace_back(d.kind);
    line.append(" ").append(d.scope).append(d.scope.empty() ? "" : "/").append(d.name).append(d.signature);
    line += ' ' + std::to_string(d.line);
    if (d.last_line > d.line) line += '-' + std::to_string(d.last_line);
  }
  return lines;
}

inline std::vector<std::string> describe(std::string_view path, std::string_view text) {
  static Ctags ctags({.program = find_ctags()});
  return describe(ctags, path, text);
}

}  // namespace lode::symbols
