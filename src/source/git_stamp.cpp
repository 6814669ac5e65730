// git changes a ref by renaming a file, so the stamps of the folders that hold refs tell of every change.

#include <filesystem>

#include "base/bytes.h"
#include "base/hash.h"
#include "source/git.h"
#include "source/stamp.h"
#include "source/work_tree.h"

namespace lode::source {

std::optional<uint64_t> Repository::refs_stamp() const {
  namespace fs = std::filesystem;
  const int64_t now = time_now();
  std::string stamps;
  bool is_settled = true;
  const auto add = [&](const fs::path& path) {
    struct stat status{};
    ::stat(path.c_str(), &status);
    put_fixed(stamps, stamp_of(status));
    is_settled &= !is_unsettled(stamp_of(status), now);
  };

  const fs::path own = git_dir_, common = common_dir_of(git_dir_);
  for (const char* name : {"HEAD", "reftable"}) add(own / name);
  for (const char* name : {"packed-refs", "shallow", "reftable"}) add(common / name);
  for (const char* name : {"refs/heads", "refs/tags", "refs/pinned"}) {
    add(common / name);
    std::error_code error;
    for (fs::recursive_directory_iterator entry(common / name, error), end; entry != end;
         entry.increment(error)) {
      if (entry->is_directory(error)) add(entry->path());
    }
  }
  return is_settled ? std::optional(hash64(stamps)) : std::nullopt;
}

}  // namespace lode::source
