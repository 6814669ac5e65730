#include "source/text_reader.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <iconv.h>
#include <linux/openat2.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <cstring>

#include "base/error.h"
#include "source/path.h"

namespace lode::source {
namespace {

using namespace std::string_view_literals;

constexpr size_t kStep = 64 << 10;
constexpr int kReadFlags = O_RDONLY | O_NONBLOCK | O_NOCTTY | O_NOFOLLOW | O_CLOEXEC;

struct Mark {
  std::string_view bytes, encoding;
};
constexpr Mark kMarks[] = {{"\xEF\xBB\xBF", ""},
                           {"\xFF\xFE\0\0"sv, "UTF-32LE"},
                           {"\0\0\xFE\xFF"sv, "UTF-32BE"},
                           {"\xFF\xFE", "UTF-16LE"},
                           {"\xFE\xFF", "UTF-16BE"}};

// Turns a source in some encoding into UTF-8. What is invalid becomes U+FFFD.
class Decoder {
 public:
  Decoder(ByteSource source, std::string_view start, const std::string& encoding, std::string_view path)
      : source_(std::move(source)),
        pending_(start),
        unit_(encoding.starts_with("UTF-32")   ? 4
              : encoding.starts_with("UTF-16") ? 2
                                               : 1) {
    iconv_t handle = iconv_open("UTF-8", encoding.c_str());
    if (reinterpret_cast<intptr_t>(handle) == -1)
      throw Error(fmt::format("{}: unknown encoding '{}'", path, encoding));
    handle_.reset(handle, iconv_close);
  }

  size_t operator()(char* buffer, size_t size) {
    char* out = buffer;
    for (;;) {
      char* in = pending_.data();
      size_t left = pending_.size();
      while (left > 0 && iconv(handle_.get(), &in, &left, &out, &size) == static_cast<size_t>(-1)) {
        if (errno == E2BIG || (errno == EINVAL && source_) || size < 3) break;
        out = std::copy_n("\uFFFD", 3, out);
        size -= 3;
        in += std::min(unit_, left);
        left -= std::min(unit_, left);
      }
      pending_.erase(0, pending_.size() - left);
      if (out != buffer || !source_) return out - buffer;
      pending_.resize(left + kStep);
      pending_.resize(left + source_(&pending_[left], kStep));
      if (pending_.size() == left) source_ = nullptr;
    }
  }

 private:
  ByteSource source_;  // none once it has ended
  std::string pending_;
  size_t unit_;
  std::shared_ptr<void> handle_;
};

// For kernels before 5.6, sandboxes that refuse openat2, and paths longer than PATH_MAX.
int open_part_by_part(int root, std::string_view path) {
  Descriptor folder;
  for (int at = root;; at = folder.get()) {
    const std::string name(take_until(path, '/'));
    if (name == "..") return errno = EXDEV, -1;
    if (path.empty()) return openat(at, name.c_str(), kReadFlags);
    const int next = openat(at, name.c_str(), O_PATH | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    if (next < 0) return -1;
    folder = Descriptor(next);
  }
}

}  // namespace

Descriptor open_beneath(int root, const std::string& path) {
  if (path.find('\0') != path.npos) throw SystemError(path, ENOENT);
  open_how how{.flags = kReadFlags, .resolve = RESOLVE_BENEATH | RESOLVE_NO_SYMLINKS};
  int fd = static_cast<int>(syscall(SYS_openat2, root, path.c_str(), &how, sizeof how));
  if (fd < 0 && (errno == ENOSYS || errno == EPERM || errno == ENAMETOOLONG))
    fd = open_part_by_part(root, path);
  Descriptor file(fd);
  struct stat status;
  if (!file || fstat(fd, &status) != 0) throw SystemError(path);
  if (!S_ISREG(status.st_mode)) throw SystemError(path, S_ISDIR(status.st_mode) ? EISDIR : ENXIO);
  return file;
}

void TextReader::Free::operator()(char* bytes) const { std::free(bytes); }

void TextReader::open(ByteSource source, std::string_view path, std::string_view encoding) {
  source_ = std::move(source);
  path_ = path;
  encoding_ = encoding;
  stamp_ = {};
  is_stream_ = started_ = ended_ = false;
  unread_ = size_ = given_ = 0;
  if (capacity_ > kChunkSize) {  // after a huge file
    buffer_.reset();
    capacity_ = 0;
  }
}

void TextReader::open(int fd, std::string_view path, std::string_view encoding) {
  struct stat status;
  if (fstat(fd, &status) != 0) throw SystemError(path);
  const auto read = [this, fd](char* buffer, size_t size) -> size_t {
    const ssize_t count = TEMP_FAILURE_RETRY(::read(fd, buffer, size));
    if (count < 0) throw SystemError(path_);
    return count;
  };
  open(read, path, encoding);
  stamp_ = stamp_of(status);
  is_stream_ = !S_ISREG(status.st_mode);
  unread_ = is_stream_ ? 0 : stamp_.size;
}

void TextReader::read_some(size_t most) {
  if (capacity_ < size_ + most) {
    // realloc moves a large block by remapping it, and touches no new page.
    const size_t capacity = std::max(size_ + most, 2 * capacity_);
    char* larger = static_cast<char*>(std::realloc(buffer_.get(), capacity));
    if (larger == nullptr) throw SystemError(path_, ENOMEM);
    std::ignore = buffer_.release();
    buffer_.reset(larger);
    capacity_ = capacity;
  }
  const size_t count = source_(buffer_.get() + size_, most);
  size_ += count;
  // A short read that ends just where the file was said to saves asking again.
  ended_ = count == 0 || (count == unread_ && count < most);
  unread_ -= std::min<uint64_t>(unread_, count);
}

void TextReader::start() {
  if (std::exchange(started_, true)) return;
  std::string_view bytes;
  const auto may_begin = [&](const Mark& mark) {
    return bytes.size() < mark.bytes.size() && mark.bytes.starts_with(bytes);
  };
  while (!ended_ && std::ranges::any_of(kMarks, may_begin)) {
    read_some(kStep);
    bytes = {buffer_.get(), size_};
  }
  const auto* mark = std::ranges::find_if(kMarks, [&](const Mark& m) { return bytes.starts_with(m.bytes); });
  if (mark != std::end(kMarks)) {
    given_ = mark->bytes.size();
    encoding_ = mark->encoding;
  }
  if (encoding_.empty()) return;
  source_ = Decoder(ended_ ? nullptr : std::move(source_), bytes.substr(given_), encoding_, path_);
  unread_ = size_ = given_ = 0;
  read_some(kStep);
}

std::string_view TextReader::peek() {
  start();
  return {buffer_.get() + given_, size_ - given_};
}

std::string_view TextReader::next() {
  start();
  if (given_ > 0) std::memmove(buffer_.get(), buffer_.get() + given_, size_ -= given_);
  // Decoding may treble a file.
  const bool is_small = stamp_.size > 0 && stamp_.size <= chunk_size_;
  const size_t enough = is_stream_ ? 0 : is_small ? 3 * chunk_size_ : chunk_size_;
  for (size_t searched = 0; !ended_;) {
    if (size_ > enough) {
      const std::string_view fresh(buffer_.get() + searched, size_ - searched);
      const void* end = memrchr(fresh.data(), '\n', fresh.size());
      if (end == nullptr && size_ > kChunkSize) end = memrchr(fresh.data(), '\0', fresh.size());
      if (end != nullptr) {
        given_ = static_cast<const char*>(end) + 1 - buffer_.get();
        return {buffer_.get(), given_};
      }
      searched = size_;
    }
    read_some(std::max<uint64_t>(kStep, std::min<uint64_t>(unread_, enough - std::min(enough, size_)) + 1));
  }
  given_ = size_;
  return {buffer_.get(), size_};
}

std::string decode_text(std::string_view bytes, std::string_view encoding) {
  TextReader reader;
  const auto read = [&](char* buffer, size_t size) {
    const size_t count = bytes.copy(buffer, size);
    bytes.remove_prefix(count);
    return count;
  };
  reader.open(read, "text", encoding);
  std::string text;
  do text += reader.next();
  while (!reader.done());
  return text;
}

}  // namespace lode::source
