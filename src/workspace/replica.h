#pragma once

#include <functional>
#include <mutex>
#include <optional>
#include <string>

#include "index/folder.h"
#include "index/snapshot.h"
#include "workspace/settings_file.h"

namespace lode::workspace {

// Follows an index that is built elsewhere and copied here, file by file in any order. It writes nothing.
// Threads may share one.
class Replica {
 public:
  // While `check` throws Error, no copy is served.
  Replica(const index::Folder& folder, Notify notify, std::function<void()> check)
      : folder_(folder), notify_(std::move(notify)), check_(std::move(check)) {}

  // The last whole copy, if there has been one.
  std::optional<index::Snapshot> current() const;

  // Takes up the folder's manifest, if it is new and all that it names has arrived and is sound.
  void follow();

 private:
  index::Snapshot open_whole(const std::optional<index::Snapshot>& earlier) const;

  const index::Folder& folder_;
  const Notify notify_;
  const std::function<void()> check_;
  std::mutex following_;
  std::string problem_;  // guarded by that
  mutable std::mutex mutex_;
  std::optional<index::Snapshot> current_;
};

}  // namespace lode::workspace
