#include "index/path_parts.h"

#include "index/catalog.h"
#include "source/path.h"
#include "text/unicode.h"

namespace lode::index {

uint8_t PathParts::list_of(char byte) { return static_cast<uint8_t>(text::to_lower(byte)); }

PathParts::PathParts(const Catalog& catalog) {
  struct Open {
    std::string_view path;  // with its last slash
    uint32_t first_row;
  };
  std::vector<Open> folders;  // those of the row in hand
  const auto add = [&](std::string_view name, uint32_t first_row, uint32_t last_row) {
    if (!name.empty()) lists_[list_of(name[0])].push_back({name, first_row, last_row});
  };
  for (uint32_t row = 0; row <= catalog.size(); ++row) {
    const std::string_view path = row < catalog.size() ? catalog.path(row) : "";
    for (; !folders.empty() && !path.starts_with(folders.back().path); folders.pop_back())
      add(source::base_name(source::parent_of(folders.back().path)), folders.back().first_row, row - 1);
    size_t name = folders.empty() ? 0 : folders.back().path.size();
    for (size_t slash = path.find('/', name); slash != path.npos; slash = path.find('/', name))
      folders.push_back({path.substr(0, name = slash + 1), row});
    add(path.substr(name), row, row);
  }
}

}  // namespace lode::index
