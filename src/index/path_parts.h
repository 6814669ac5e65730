#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

namespace lode::index {

class Catalog;

// The names of a catalog's files and folders, by their first byte. One pass over its paths makes it.
class PathParts {
 public:
  struct Named {
    std::string_view name;
    uint32_t first_row, last_row;  // the file's, or those below the folder
  };

  explicit PathParts(const Catalog& catalog);

  // In either case, if it is an ASCII letter.
  std::span<const Named> starting_with(char byte) const { return lists_[list_of(byte)]; }

 private:
  static uint8_t list_of(char byte);

  std::array<std::vector<Named>, 256> lists_;
};

}  // namespace lode::index
