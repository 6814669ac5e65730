// The values of `kind:`. Each of ctags's parsers has its own names for kinds.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace lode::query {

// All the names of a kind, folded: `function` is Go's `func` too.
std::vector<std::string> names_of_kind(std::string_view kind);

// Whether some common language has it. ctags has hundreds more.
bool is_usual_kind(std::string_view kind);

}  // namespace lode::query
