#pragma once

#include <string_view>

namespace lode::workspace {

// Whether a file is a test or was generated, by its path and how its text starts. Only ranking uses this.
bool is_minor(std::string_view path, std::string_view start);

}  // namespace lode::workspace
