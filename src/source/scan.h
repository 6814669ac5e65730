// A walk for searching files as they are found: it sorts nothing and examines nothing that it need not.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

#include "base/file.h"
#include "source/walk.h"

namespace lode::source {

enum class Choice : uint8_t {
  ByRules,
  Take,  // even if ignore rules name it
  Skip,
};

struct ScanOptions {
  WalkRules rules;
  bool follow_links = false;
  bool version_control = false;  // go into .git and its like
  size_t max_depth = SIZE_MAX;   // 1 is the folder's own entries
  // Asked first about each file and folder, from any thread. A folder's path has no last '/'.
  std::function<Choice(std::string_view path, bool is_folder)> choose;
  // Told, from any thread, of a folder that cannot be listed, a broken link or a loop of links.
  std::function<void(std::string_view path, std::string_view reason)> on_error;
};

// A regular file. Valid during the call that it is passed to.
struct ScannedFile {
  std::string_view path;  // from the scanned folder
  int folder;             // with `name`, for openat(2) and its like
  const char* name;
  bool through_link;

  // Never blocks. Throws SystemError.
  Descriptor open() const;
};

// Calls `visit(file, worker)` for each file below `folder` that the rules keep, with worker < core_count().
// Rules from the folders above apply. An exception from a callback ends the scan, and is rethrown.
// Throws SystemError if `folder` cannot be listed.
void scan(const std::string& folder, const ScanOptions& options,
          const std::function<void(const ScannedFile& file, size_t worker)>& visit);

}  // namespace lode::source
