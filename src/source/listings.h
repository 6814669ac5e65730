// What folders held at an earlier walk. Listing them is two fifths of a walk, and a folder's stamp changes
// whenever an entry comes, goes or is renamed. Saved, they are
//
//   the folders, by key | u64 checksum
//   folder = u64 key, a hash of its path | Stamp | a string of its children, each u8 type | name | NUL
#pragma once

#include <sys/types.h>

#include <deque>
#include <map>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

#include "source/folder.h"
#include "source/stamp.h"

namespace lode::source {

// Threads may share one.
class Listings {
 public:
  // Bytes that save() did not give are taken for none.
  explicit Listings(std::string saved);

  // The same as Listing::of(fd, path), sorted.
  Listing of(int fd, std::string_view path);

  // Whether enough of what was asked for had to be read.
  bool is_worth_saving() const;
  // Those that were asked for.
  std::string save() const;

 private:
  struct Known {
    uint64_t key;
    Stamp stamp;
    std::string_view children;
    bool is_used = false;
  };

  bool keeps_times(int fd, dev_t device);

  const std::string saved_;
  std::vector<Known> known_;

  std::mutex mutex_;  // guards is_used, and the rest
  std::vector<Known> learnt_;
  std::deque<std::string> storage_;  // of their children
  size_t learnt_size_ = 0;
  std::map<dev_t, bool> devices_;
};

}  // namespace lode::source
