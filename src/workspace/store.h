#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "index/folder.h"

namespace lode::workspace {

// The folder that holds a user's indexes, one for each root.
class Store {
 public:
  // `path`, else $LODE_INDEX, else the user's cache. With none of them, nothing is kept.
  explicit Store(const std::string& path = {});

  const std::string& path() const { return path_; }

  // `root` is absolute, with no links. The folder need not exist.
  index::Folder folder_of(std::string_view root) const;

  enum class State : uint8_t { Committed, OnlyBegun };
  std::vector<index::Folder> folders(State state = State::Committed) const;

 private:
  std::string path_;
};

}  // namespace lode::workspace
