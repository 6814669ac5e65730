#pragma once

#include <sys/stat.h>

#include <cstdint>

namespace lode::source {

// Metadata that changes when a file does.
struct Stamp {
  uint64_t size = 0;
  int64_t modified = 0;  // ns since 1970
  int64_t changed = 0;   // ctime, which cannot be put back
  uint64_t inode = 0;

  bool operator==(const Stamp&) const = default;
};

inline Stamp stamp_of(const struct stat& status) {
  // Unsigned, since a file may be dated past 2262.
  const auto nanoseconds = [](const timespec& time) {
    return static_cast<int64_t>(static_cast<uint64_t>(time.tv_sec) * 1'000'000'000 + time.tv_nsec);
  };
  return {static_cast<uint64_t>(status.st_size), nanoseconds(status.st_mtim), nanoseconds(status.st_ctim),
          status.st_ino};
}

// Whether a change after `read_at`, in ns since 1970, could leave the stamp as it is.
bool is_unsettled(const Stamp& stamp, int64_t read_at);

// In ns since 1970.
int64_t time_now();

}  // namespace lode::source
