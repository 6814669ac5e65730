#include "cli/index_options.h"

#include "base/output.h"

namespace lode::cli {

void IndexOptions::add_to(Options& options, bool searches) {
  if (searches) options.flag("no-refresh", "answer from the index as it stands", refresh, false);
  options.value("index", "DIR", "keep indexes here, not in $LODE_INDEX or ~/.cache/lode", store);
  options.value("config", "FILE", "read settings from here, not ~/.config/lode/config.toml", config);
}

workspace::Locator IndexOptions::locator() const { return {store, config, report}; }

}  // namespace lode::cli
