#pragma once

#include <string>

#include "cli/options.h"
#include "workspace/locator.h"

namespace lode::cli {

// The options of every command that uses an index.
struct IndexOptions {
  std::string store;
  std::string config;
  bool refresh = true;

  // --index and --config; for a command that searches, --no-refresh too.
  void add_to(Options& options, bool searches = true);

  // Its notices go to standard error.
  workspace::Locator locator() const;
};

}  // namespace lode::cli
