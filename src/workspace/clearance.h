#pragma once

#include <optional>
#include <string_view>

#include "history/placement.h"
#include "history/veil.h"
#include "index/snapshot.h"
#include "workspace/layout.h"

namespace lode::workspace {

// What limits let their holder see of a repository, through any project that is a part of it. None if that
// is all of it. The placement's own folder must be in view.
std::optional<history::Clearance> clearance_for(const index::Limits& limits, const Layout& layout,
                                                const history::Placement& placement);

// Whether it is within one of the hidden paths.
bool is_hidden(const index::Limits& limits, std::string_view path);

}  // namespace lode::workspace
