// Parsers for the languages that ctags lacks or is too slow on, as its own regex rules (ctags-optlib(7)).
// Their names start with "Lode", so that they cannot clash with those of a later ctags.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace lode::symbols {

inline bool has_rules(std::string_view parser) { return parser.starts_with("Lode"); }

// Appends the options that define them all.
void append_rules(std::vector<std::string>& arguments);

}  // namespace lode::symbols
