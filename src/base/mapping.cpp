#include "base/mapping.h"

#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <atomic>
#include <csignal>

#include "base/error.h"

namespace lode {
namespace {

std::atomic<unsigned> bus_error_count = 0;

// Reading a mapping past the end of a file that has been cut raises SIGBUS. Zeros take the page's place,
// so the reader goes on until a checksum or is_intact() tells it.
void survive_bus_errors() {
  static const uintptr_t page_size = ::sysconf(_SC_PAGESIZE);
  struct sigaction action{};
  action.sa_flags = SA_SIGINFO;
  action.sa_sigaction = [](int signal, siginfo_t* info, void*) {
    char* page = static_cast<char*>(info->si_addr) - reinterpret_cast<uintptr_t>(info->si_addr) % page_size;
    ++bus_error_count;
    if (info->si_code != BUS_ADRERR ||
        ::mmap(page, page_size, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED, -1, 0) == MAP_FAILED) {
      std::signal(signal, SIG_DFL);
      std::raise(signal);
    }
  };
  ::sigaction(SIGBUS, &action, nullptr);
}

}  // namespace

Mapping::Mapping(const Descriptor& file, std::string path)
    : path_(std::move(path)), bus_errors_(bus_error_count) {
  [[maybe_unused]] static const bool guarded = (survive_bus_errors(), true);
  struct stat status{};
  if (::fstat(file.get(), &status) != 0) throw SystemError(path_);
  inode_ = status.st_ino;
  modified_ = status.st_mtim;
  if (status.st_size == 0) return;

  void* start = ::mmap(nullptr, status.st_size, PROT_READ, MAP_SHARED, file.get(), 0);
  if (start == MAP_FAILED) throw SystemError(path_);
  // What has left the page cache then comes back in huge pages too. With small ones a search takes half as
  // long again.
  ::madvise(start, status.st_size, MADV_HUGEPAGE);
  bytes_ = {static_cast<const char*>(start), static_cast<size_t>(status.st_size)};
}

Mapping::~Mapping() {
  if (!bytes_.empty()) ::munmap(const_cast<char*>(bytes_.data()), bytes_.size());
}

bool Mapping::is_intact() const {
  if (bus_error_count != bus_errors_) return false;
  // A file that has lost its name lives on, unchanged, under the mapping.
  struct stat status{};
  if (path_.empty() || ::stat(path_.c_str(), &status) != 0 || status.st_ino != inode_) return true;
  return static_cast<size_t>(status.st_size) == bytes_.size() && status.st_mtim.tv_sec == modified_.tv_sec &&
         status.st_mtim.tv_nsec == modified_.tv_nsec;
}

void Mapping::release_memory() const {
  ::madvise(const_cast<char*>(bytes_.data()), bytes_.size(), MADV_DONTNEED);
}

}  // namespace lode
