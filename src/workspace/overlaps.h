#pragma once

#include <string>
#include <vector>

#include "index/manifest.h"
#include "workspace/access.h"

namespace lode::workspace {

// An allow list guards its project's files wherever they are in an index: within another project or one of
// its branches, or under a root with no projects. These are such paths that the viewer may not see, and that
// of the settings file if it holds a password. "" stands for the files that are in no project.
std::vector<std::string> guarded_paths(const Viewer& viewer, const index::Manifest& manifest);

}  // namespace lode::workspace
