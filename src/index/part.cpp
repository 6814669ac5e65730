#include "index/part.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstdio>

#include "base/hash.h"
#include "source/stamp.h"

namespace lode::index {
namespace {

constexpr uint32_t kMagic = 0x65646F6C;  // "lode"
constexpr size_t kWriteSize = 2 << 20;   // whole huge pages, which the page cache then maps faster

struct Footer {
  uint64_t body_size;
  Extent root;
  uint32_t magic;
  uint32_t version;
  uint64_t checksum;  // of the fields above, seeded with the id

  uint64_t expected_checksum(PartId id) const {
    return XXH3_64bits_withSeed(this, offsetof(Footer, checksum), id);
  }
};

uint32_t checksum_of(std::string_view page, PartId id, uint64_t number) {
  return static_cast<uint32_t>(hash64_long(page) ^ id ^ (number * 0x9E3779B1));
}

uint64_t pages_in(uint64_t bytes) { return (bytes + Part::kPageSize - 1) / Part::kPageSize; }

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

Part::Part(const Descriptor& file, std::string path, PartId id)
    : path_(std::move(path)), id_(id), bus_errors_(bus_error_count) {
  [[maybe_unused]] static const bool guarded = (survive_bus_errors(), true);
  struct stat status{};
  if (::fstat(file.get(), &status) != 0) throw SystemError(path_);
  if (status.st_size < static_cast<off_t>(sizeof(Footer))) fail("it is cut short");
  inode_ = status.st_ino;
  modified_ = source::stamp_of(status).modified;

  // Read rather than mapped: a page fault costs more than a system call.
  Footer footer{};
  const uint64_t end = status.st_size - sizeof footer;
  if (::pread(file.get(), &footer, sizeof footer, static_cast<off_t>(end)) != sizeof footer ||
      footer.magic != kMagic || footer.version != kFormatVersion ||
      footer.checksum != footer.expected_checksum(id_) || footer.body_size > end ||
      footer.body_size + pages_in(footer.body_size) * sizeof(uint32_t) != end) {
    fail("its footer is wrong");
  }
  body_size_ = footer.body_size;
  root_ = footer.root;
  checked_ = std::vector<std::atomic<uint64_t>>(pages_in(body_size_) / 64 + 1);

  void* bytes = ::mmap(nullptr, status.st_size, PROT_READ, MAP_SHARED, file.get(), 0);
  if (bytes == MAP_FAILED) throw SystemError(path_);
  // What has left the page cache then comes back in huge pages too. With small ones a search takes half as
  // long again.
  ::madvise(bytes, status.st_size, MADV_HUGEPAGE);
  mapping_ = {static_cast<const char*>(bytes), static_cast<size_t>(status.st_size)};
}

Part::~Part() { ::munmap(const_cast<char*>(mapping_.data()), mapping_.size()); }

void Part::check(Extent extent) const {
  if (extent.offset > body_size_ || extent.size > body_size_ - extent.offset)
    fail("a record lies outside it");
  for (uint64_t page = extent.offset / kPageSize; page < pages_in(extent.offset + extent.size); ++page) {
    if (!is_checked(page)) check_page(page);
  }
}

void Part::check_page(uint64_t page) const {
  const std::string_view bytes = mapping_.substr(0, body_size_).substr(page * kPageSize, kPageSize);
  if (checksum_of(bytes, id_, page) != load<uint32_t>(&mapping_[body_size_ + page * sizeof(uint32_t)])) {
    fail(fmt::format("the checksum at byte {} is wrong", page * kPageSize));
  }
  checked_[page / 64].fetch_or(uint64_t{1} << page % 64, std::memory_order_relaxed);
}

void Part::prefetch(Extent extent) const {
  const uint64_t end = std::min(body_size_, extent.offset + std::min<uint64_t>(extent.size, 2 * kPageSize));
  for (uint64_t at = extent.offset; at < end; at += 64) __builtin_prefetch(&mapping_[at], 0, 2);
}

void Part::verify() const {
  for (uint64_t page = 0, bytes_read = 0; page < pages_in(body_size_); ++page) {
    check_page(page);
    limit_memory(bytes_read += kPageSize);
  }
  if (!is_intact()) fail("it has changed");
}

bool Part::is_intact() const {
  if (bus_error_count != bus_errors_) return false;
  // A file that has lost its name lives on, unchanged, under the mapping.
  struct stat status{};
  if (!is_stored() || ::stat(path_.c_str(), &status) != 0 || status.st_ino != inode_) return true;
  return static_cast<size_t>(status.st_size) == mapping_.size() &&
         source::stamp_of(status).modified == modified_;
}

void Part::release_memory() const {
  ::madvise(const_cast<char*>(mapping_.data()), mapping_.size(), MADV_DONTNEED);
}

bool Part::limit_memory(uint64_t& bytes_read) const {
  if (bytes_read < 32 << 20) return false;
  release_memory();
  bytes_read = 0;
  return true;
}

void Part::fail(std::string_view reason) const {
  throw CorruptData(fmt::format("{} is damaged: {}", is_stored() ? path_ : "the index", reason));
}

PartWriter::PartWriter(Descriptor file, std::string path, PartId id, std::string final_path)
    : file_(std::move(file)), path_(std::move(path)), final_path_(std::move(final_path)), id_(id) {}

Extent PartWriter::append(std::string_view bytes) {
  const Extent extent{size(), bytes.size()};
  while (buffer_.size() + bytes.size() >= kWriteSize) {
    const size_t room = kWriteSize - buffer_.size();
    buffer_ += bytes.substr(0, room);
    bytes.remove_prefix(room);
    flush();
    // Starts the disk now, so that the final sync has little to wait for.
    ::sync_file_range(file_.get(), static_cast<off_t>(written_ - kWriteSize), kWriteSize,
                      SYNC_FILE_RANGE_WRITE);
  }
  buffer_ += bytes;
  return extent;
}

void PartWriter::flush() {
  for (size_t at = 0; at < buffer_.size(); at += Part::kPageSize) {
    const std::string_view page = std::string_view(buffer_).substr(at, Part::kPageSize);
    checksums_.push_back(checksum_of(page, id_, checksums_.size()));
  }
  write_all(file_.get(), buffer_, path_);
  written_ += buffer_.size();
  buffer_.clear();
}

std::shared_ptr<const Part> PartWriter::finish(std::string_view root) {
  Footer footer{.root = append(root), .magic = kMagic, .version = kFormatVersion};
  flush();
  footer.body_size = written_;
  footer.checksum = footer.expected_checksum(id_);
  buffer_ = bytes_of(std::span<const uint32_t>(checksums_));
  put_fixed(buffer_, footer);
  write_all(file_.get(), buffer_, path_);
  if (!path_.empty() && ::fdatasync(file_.get()) != 0) throw SystemError(path_);
  if (!final_path_.empty()) {
    if (std::rename(path_.c_str(), final_path_.c_str()) != 0) throw SystemError(final_path_);
    path_ = final_path_;
  }
  return std::make_shared<Part>(file_, path_, id_);
}

}  // namespace lode::index
