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

  // The one whose root is the operand; with none, the projects that --config lists, or the current folder's
  // root, or else that folder. Throws Error if --config describes projects and that has none, unless the
  // command has been told whether it is to.
  std::shared_ptr<workspace::Workspace> workspace_named(workspace::Locator& locator,
                                                        const std::vector<std::string>& operands,
                                                        bool has_chosen_projects = false) const;
};

}  // namespace lode::cli
