#pragma once

#include <string_view>

namespace lode::source {

// One pattern of a .gitignore file, less its leading `!`. Matching takes polynomial time at worst.
class Glob {
 public:
  explicit Glob(std::string_view pattern, bool ignore_case = false);

  // Whether it names `path` itself, which is relative to the pattern's folder.
  bool matches(std::string_view path, bool is_folder) const;

  // Whether it names the file `path`, or a folder above it.
  bool covers(std::string_view path) const;
};

}  // namespace lode::source
