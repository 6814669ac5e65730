#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "source/git_index.h"
#include "source/stamp.h"
#include "source/work_tree.h"

namespace lode::source {

// Notices changes to a file by looking at it, which is one system call while it stays the same.
class FileProbe {
 public:
  explicit FileProbe(std::string path);

  // Whether it has changed since the last call, or since construction.
  bool changed();

 private:
  uint64_t content_hash() const;

  std::string path_;
  Stamp stamp_;
  // While the stamp is so recent that a second change in the same clock tick would leave it as it is.
  std::optional<uint64_t> hash_;
};

// Notices changes to the ignore rules that a folder brings, in files that no watch covers: git's index and
// settings and, for a folder above the root, its ignore files.
class RuleProbe {
 public:
  // `folder` is absolute, and ends in '/'.
  RuleProbe(std::string folder, bool above_root);

  // The paths, from the folder, that may be judged differently than at the last call.
  std::vector<std::string> changes();

 private:
  std::string folder_;
  bool above_root_;
  std::optional<WorkTree> tree_;
  std::vector<FileProbe> files_;
  std::optional<FileProbe> index_;
  size_t id_size_ = 0;
  std::unique_ptr<TrackedPaths> tracked_;
};

}  // namespace lode::source
