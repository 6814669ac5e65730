#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace lode::source {

// The paths that git tracks, from the index in `git_dir` (gitformat-index(5): versions 2 to 4, split or
// sparse). An index that cannot be understood is taken to track everything, so that it hides nothing.
class TrackedPaths {
 public:
  TrackedPaths(const std::string& git_dir, size_t id_size);
  TrackedPaths(const TrackedPaths&) = delete;

  // Whether git tracks `path`, or something below it.
  bool holds(std::string_view path) const;

  // Paths at or below which holds() may differ from that of `other`.
  std::vector<std::string> differences(const TrackedPaths& other) const;

 private:
  std::string names_;
  // In order. A folder of a sparse index, which stands for all that is in it, ends in '/'.
  std::vector<std::string_view> paths_;
  bool everything_ = false;
};

}  // namespace lode::source
