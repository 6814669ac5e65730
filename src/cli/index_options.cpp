#include "cli/index_options.h"

#include "base/output.h"

namespace lode::cli {

void IndexOptions::add_to(Options& options, bool searches) {
  if (searches) options.flag("no-refresh", "answer from the index as it stands", refresh, false);
  options.value("index", "DIR", "keep indexes here, not in $LODE_INDEX or ~/.cache/lode", store);
  options.value("config", "FILE", "read settings from here, not ~/.config/lode/config.toml", config);
}

workspace::Locator IndexOptions::locator() const { return {store, config, report}; }

std::shared_ptr<workspace::Workspace> workspace_named(workspace::Locator& locator,
                                                      const std::vector<std::string>& operands) {
  if (auto listed = operands.empty() ? locator.listed() : nullptr) return listed;
  const auto above = operands.empty() ? locator.indexed(".") : std::nullopt;
  return above ? above->workspace : locator.rooted_at(operands.empty() ? "." : operands[0]);
}

}  // namespace lode::cli
