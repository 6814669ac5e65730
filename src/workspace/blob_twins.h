#pragma once

#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "index/records.h"
#include "index/snapshot.h"
#include "workspace/layout.h"

namespace lode::workspace {

// Spares reading a blob that a project has at the same path on another branch, which most are.
class BlobTwins {
 public:
  BlobTwins(const index::Snapshot& snapshot, const Layout& layout) : snapshot_(snapshot), layout_(layout) {}

  // Whether an unread record has a twin, in the snapshot or among the records that were offered before it.
  bool offer(index::Record& record);

  // Once the records without twins have been read, completes the rest.
  void finish(index::Records& records);

 private:
  std::string key_of(const index::Record& record) const;

  const index::Snapshot& snapshot_;
  const Layout& layout_;
  std::unordered_map<std::string, std::optional<index::Record>> firsts_;
  const index::Mount* mount_ = nullptr;        // of the last record
  std::vector<const index::Mount*> siblings_;  // its project's other commits, in the snapshot
};

}  // namespace lode::workspace
