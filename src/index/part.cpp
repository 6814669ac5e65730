#include "index/part.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>

#include "base/hash.h"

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

}  // namespace

Part::Part(const Descriptor& file, std::string path, PartId id) : mapping_(file, std::move(path)), id_(id) {
  if (file_size() < sizeof(Footer)) fail("it is cut short");

  // Read rather than mapped: a page fault costs more than a system call.
  Footer footer{};
  const uint64_t end = file_size() - sizeof footer;
  if (::pread(file.get(), &footer, sizeof footer, static_cast<off_t>(end)) != sizeof footer ||
      footer.magic != kMagic || footer.version != kFormatVersion ||
      footer.checksum != footer.expected_checksum(id_) || footer.body_size > end ||
      footer.body_size + pages_in(footer.body_size) * sizeof(uint32_t) != end) {
    fail("its footer is wrong");
  }
  body_size_ = footer.body_size;
  root_ = footer.root;
  checked_ = std::vector<std::atomic<uint64_t>>(pages_in(body_size_) / 64 + 1);
}

void Part::check(Extent extent) const {
  if (extent.offset > body_size_ || extent.size > body_size_ - extent.offset)
    fail("a record lies outside it");
  for (uint64_t page = extent.offset / kPageSize; page < pages_in(extent.offset + extent.size); ++page) {
    if (!is_checked(page)) check_page(page);
  }
}

void Part::check_page(uint64_t page) const {
  const std::string_view bytes = mapping_.bytes().substr(0, body_size_).substr(page * kPageSize, kPageSize);
  if (checksum_of(bytes, id_, page) !=
      load<uint32_t>(&mapping_.bytes()[body_size_ + page * sizeof(uint32_t)])) {
    fail(fmt::format("the checksum at byte {} is wrong", page * kPageSize));
  }
  checked_[page / 64].fetch_or(uint64_t{1} << page % 64, std::memory_order_relaxed);
}

void Part::prefetch(Extent extent) const {
  const uint64_t end = std::min(body_size_, extent.offset + std::min<uint64_t>(extent.size, 2 * kPageSize));
  for (uint64_t at = extent.offset; at < end; at += 64) __builtin_prefetch(&mapping_.bytes()[at], 0, 2);
}

void Part::verify() const {
  for (uint64_t page = 0, bytes_read = 0; page < pages_in(body_size_); ++page) {
    check_page(page);
    limit_memory(bytes_read += kPageSize);
  }
  if (!is_intact()) fail("it has changed");
}

bool Part::limit_memory(uint64_t& bytes_read) const {
  if (bytes_read < 32 << 20) return false;
  release_memory();
  bytes_read = 0;
  return true;
}

void Part::fail(std::string_view reason) const {
  throw CorruptData(fmt::format("{} is damaged: {}", is_stored() ? mapping_.path() : "the index", reason));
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
