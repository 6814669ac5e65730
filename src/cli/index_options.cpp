#include "cli/index_options.h"

#include <fmt/core.h>

#include "base/output.h"

namespace lode::cli {

void IndexOptions::add_to(Options& options, bool searches) {
  if (searches) options.flag("no-refresh", "answer from the index as it stands", refresh, false);
  options.value("index", "DIR", "keep indexes here, not in $LODE_INDEX or ~/.cache/lode", store);
  options.value("config", "FILE", "read settings from here, not ~/.config/lode/config.toml", config);
}

workspace::Locator IndexOptions::locator() const { return {store, config, report}; }

std::shared_ptr<workspace::Workspace> IndexOptions::workspace_named(workspace::Locator& locator,
                                                                    const std::vector<std::string>& operands,
                                                                    bool has_chosen_projects) const {
  if (auto listed = operands.empty() ? locator.listed() : nullptr) return listed;
  const auto above = operands.empty() ? locator.indexed(".") : std::nullopt;
  auto named = above ? above->workspace : locator.rooted_at(operands.empty() ? "." : operands[0]);
  if (has_chosen_projects || config.empty() || locator.settings().projects.empty()) return named;
  const auto recipe = named->folder().is_stored() ? named->folder().read_recipe() : std::nullopt;
  if (recipe && recipe->has_projects()) return named;
  throw Error(
      fmt::format("{} describes projects, but {} has none; `--projects`, to `lode index` or `lode serve`, "
                  "gives it those and its top-level folders{}",
                  config, named->root(),
                  locator.settings().lists_projects() ? ". For the listed ones alone, name no folder" : ""));
}

}  // namespace lode::cli
