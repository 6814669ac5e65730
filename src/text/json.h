// JSON strings, for output that is too plentiful to build as a tree first.
#pragma once

#include <string>
#include <string_view>

namespace lode::text {

// Appends `text` with its quotes. A byte that is not UTF-8 becomes U+FFFD, and the result is then false.
bool append_json_string(std::string& out, std::string_view text);

}  // namespace lode::text
