#pragma once

#include <string>
#include <string_view>
#include <utility>

namespace lode {

// Owns a file descriptor.
class Descriptor {
 public:
  Descriptor() = default;
  explicit Descriptor(int fd) : fd_(fd) {}
  Descriptor(Descriptor&& other) noexcept : fd_(std::exchange(other.fd_, -1)) {}
  Descriptor& operator=(Descriptor other) noexcept {
    std::swap(fd_, other.fd_);
    return *this;
  }
  ~Descriptor();

  int get() const { return fd_; }
  // The caller is then to close it.
  int release() { return std::exchange(fd_, -1); }
  explicit operator bool() const { return fd_ >= 0; }

 private:
  int fd_ = -1;
};

// These throw SystemError, naming `path`.

// open(2), closed on exec. A file that it creates is for its owner only.
Descriptor open_file(const std::string& path, int flags);
// A file with no name, which holds `bytes` and is read from its start.
Descriptor memory_file(std::string_view bytes = {});
std::string read_all(int fd, std::string_view path);
std::string read_file(const std::string& path);
void write_all(int fd, std::string_view bytes, std::string_view path);

}  // namespace lode
