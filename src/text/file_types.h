#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace lode::text {

// A name that `lode grep -t` takes. The globs are for a file's own name, and case matters in them.
struct FileType {
  std::string_view name;
  std::vector<std::string> globs;  // sorted
};

// In order of name: each language's names, and ripgrep's common types. Where ripgrep has the name, the
// globs are ripgrep's.
std::vector<FileType> file_types();

}  // namespace lode::text
