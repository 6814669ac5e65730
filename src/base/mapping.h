#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "base/file.h"

namespace lode {

// A whole file, mapped for reading. If the file is cut short meanwhile, zeros take the place of what is gone,
// and no SIGBUS ends the program. Threads may share one.
class Mapping {
 public:
  // `path` is where the file stays, or empty if it has no name. Throws SystemError.
  Mapping(const Descriptor& file, std::string path);
  Mapping(const Mapping&) = delete;
  ~Mapping();

  const std::string& path() const { return path_; }
  std::string_view bytes() const { return bytes_; }

  // False if the file has been cut or written to since it was mapped: what was read may then be wrong.
  bool is_intact() const;

  // Lets go of the memory that reading has mapped in.
  void release_memory() const;

 private:
  std::string path_;
  std::string_view bytes_;
  uint64_t inode_ = 0;
  timespec modified_{};
  unsigned bus_errors_;
};

}  // namespace lode
