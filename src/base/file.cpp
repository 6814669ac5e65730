#include "base/file.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>

#include "base/error.h"

namespace lode {

Descriptor::~Descriptor() {
  if (fd_ >= 0) ::close(fd_);
}

Descriptor open_file(const std::string& path, int flags) {
  Descriptor file(::open(path.c_str(), flags | O_CLOEXEC, 0600));
  if (!file) throw SystemError(path);
  return file;
}

Descriptor memory_file(std::string_view bytes) {
  Descriptor file(::memfd_create("lode", MFD_CLOEXEC));
  if (!file) throw SystemError("memfd_create");
  write_all(file.get(), bytes, "memory");
  ::lseek(file.get(), 0, SEEK_SET);
  return file;
}

std::string read_all(int fd, std::string_view path) {
  struct stat status{};
  std::string bytes((::fstat(fd, &status) == 0 ? status.st_size : 0) + 4096, '\0');
  for (size_t size = 0;;) {
    if (size == bytes.size()) bytes.resize(2 * size);
    const ssize_t count = TEMP_FAILURE_RETRY(::read(fd, bytes.data() + size, bytes.size() - size));
    if (count < 0) throw SystemError(path);
    if (count == 0) {
      bytes.resize(size);
      return bytes;
    }
    size += count;
  }
}

std::string read_file(const std::string& path) { return read_all(open_file(path, O_RDONLY).get(), path); }

void write_all(int fd, std::string_view bytes, std::string_view path) {
  while (!bytes.empty()) {
    const ssize_t count = TEMP_FAILURE_RETRY(::write(fd, bytes.data(), bytes.size()));
    if (count < 0) throw SystemError(path);
    bytes.remove_prefix(count);
  }
}

}  // namespace lode
