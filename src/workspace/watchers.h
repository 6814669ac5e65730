#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "source/watcher.h"
#include "workspace/layout.h"

namespace lode::workspace {

// Watches a layout's root and each of its mounted folders. For one thread at a time.
class Watchers {
 public:
  explicit Watchers(const Layout& layout);

  // Null if the root is no folder.
  const std::shared_ptr<source::Watcher>& root() const { return root_; }

  // As Watcher::catch_up(), with the index's paths. The mounts may have changed since the last call.
  std::vector<std::string> catch_up(const Layout& layout);

 private:
  struct Mounted {
    std::string source;
    std::unique_ptr<source::Watcher> watcher;
  };

  std::shared_ptr<source::Watcher> root_;
  std::map<std::string, Mounted> mounted_;
};

}  // namespace lode::workspace
