#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "source/git.h"
#include "workspace/layout.h"
#include "workspace/settings_file.h"

namespace lode::workspace {

// Finds what an index with projects should mount. Threads may share one.
class Survey {
 public:
  explicit Survey(Notify notify) : notify_(std::move(notify)) {}

  // The links and bare repositories directly under the root, the projects that the settings list, and the
  // branches that they ask for, as they are now. A project that cannot be examined keeps the mounts that it
  // has in `earlier`. Runs git only for a repository whose refs have changed.
  std::vector<index::Mount> mounts(const Layout& earlier, const Settings& settings);

  // Why a project could not be examined the last time, or "".
  std::string problem(const std::string& project) const;

 private:
  struct Refs {
    std::optional<uint64_t> stamp;
    std::vector<std::string> globs;
    std::optional<source::Ref> head;
    std::vector<source::Ref> chosen;
  };

  std::vector<index::Mount> examine(const Layout& layout, const std::string& name,
                                    const ProjectSettings& project);
  const Refs& refs_of(const std::string& name, const source::Repository& repository,
                      const ProjectSettings& project);

  const Notify notify_;
  std::mutex mutex_;
  std::map<std::pair<std::string, std::string>, Refs> refs_;  // by project and repository
  mutable std::mutex problems_mutex_;
  std::map<std::string, std::string> problems_;
};

}  // namespace lode::workspace
