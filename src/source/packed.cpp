#include "source/packed.h"

#include <archive.h>
#include <archive_entry.h>
#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <clocale>
#include <exception>
#include <memory>

#include "base/error.h"
#include "source/path.h"
#include "text/unicode.h"

namespace lode::source {
namespace {

using namespace std::string_view_literals;

constexpr size_t kHeadSize = 512;
constexpr size_t kBlockSize = 64 << 10;

struct Format {
  std::string_view name;
  size_t offset;
  std::string_view magic;
  int filter;  // of libarchive
  std::string_view extension;
};

constexpr Format kFormats[] = {
    {"tar", 257, "ustar\0"sv, ARCHIVE_FILTER_NONE},
    {"tar", 257, "ustar  \0"sv, ARCHIVE_FILTER_NONE},
    {"zip", 0, "PK\3\4", ARCHIVE_FILTER_NONE},
    {"gzip", 0, "\x1F\x8B\x08", ARCHIVE_FILTER_GZIP, ".gz"},
    {"bzip2", 4, "1AY&SY", ARCHIVE_FILTER_BZIP2, ".bz2"},
    {"xz", 0, "\3757zXZ\0"sv, ARCHIVE_FILTER_XZ, ".xz"},
    {"zstd", 0, "\x28\xB5\x2F\xFD", ARCHIVE_FILTER_ZSTD, ".zst"},
};

const Format* format_of(std::string_view start) {
  for (const Format& format : kFormats) {
    if (format.filter == ARCHIVE_FILTER_BZIP2 && !start.starts_with("BZh")) continue;
    if (start.size() > format.offset && start.substr(format.offset).starts_with(format.magic)) return &format;
  }
  return nullptr;
}

// A reader of libarchive's. Its errors name the file.
class Reader {
 public:
  explicit Reader(std::string_view path) : path_(path), handle_(archive_read_new(), archive_read_free) {}
  Reader(const Reader&) = delete;

 protected:
  archive* handle() const { return handle_.get(); }

  la_ssize_t check(la_ssize_t result) const {
    if (result >= 0 || result == ARCHIVE_WARN) return result;
    const char* reason = archive_error_string(handle());
    throw Error(
        fmt::format("{}: cannot be unpacked: {}", path_, reason != nullptr ? reason : "it is damaged"));
  }

  void open(int fd) const {
    if (lseek(fd, 0, SEEK_SET) != 0) throw SystemError(path_);
    check(archive_read_open_fd(handle(), fd, kBlockSize));
  }

  std::string path_;

 private:
  std::unique_ptr<archive, decltype(&archive_read_free)> handle_;
};

class Decompressor : Reader {
 public:
  Decompressor(int fd, std::string_view path, int filter) : Reader(path) {
    limit_ = std::max(kFreeExpansion, kMostExpansion * std::max<off_t>(0, lseek(fd, 0, SEEK_END)));
    check(archive_read_support_format_raw(handle()));
    check(archive_read_support_format_empty(handle()));
    check(archive_read_append_filter(handle(), filter));  // this one, once
    open(fd);
    // Damage in the first block passes for an empty file, but leaves a message.
    if (archive_error_string(handle()) != nullptr) check(ARCHIVE_FATAL);
    archive_entry* entry = nullptr;
    empty_ = check(archive_read_next_header(handle(), &entry)) == ARCHIVE_EOF;
    head_.resize(kHeadSize);
    head_.resize(decompress(head_.data(), head_.size()));
  }

  std::string_view head() const { return head_; }

  size_t read(char* buffer, size_t size) {
    if (head_.empty()) return decompress(buffer, size);
    size = head_.copy(buffer, size);
    head_.erase(0, size);
    return size;
  }

 private:
  size_t decompress(char* buffer, size_t size) {
    const la_ssize_t count = empty_ ? 0 : archive_read_data(handle(), buffer, size);
    if (count < 0) check(ARCHIVE_FATAL);
    total_ += count;
    if (total_ > limit_)
      throw Error(fmt::format("{}: unpacks to more than {} times its size", path_, kMostExpansion));
    return count;
  }

  std::string head_;
  uint64_t total_ = 0, limit_ = 0;
  bool empty_ = false;
};

class MemberNames : Reader {
 public:
  MemberNames(int fd, std::string_view path, std::string_view format) : Reader(path) {
    check(format == "zip" ? archive_read_support_format_zip(handle())
                          : archive_read_support_format_tar(handle()));
    open(fd);
  }

  MemberNames(ByteSource tar, std::string_view path)
      : Reader(path), tar_(std::move(tar)), block_(kBlockSize, '\0') {
    check(archive_read_support_format_tar(handle()));
    check_source(archive_read_open(handle(), this, nullptr, read_block, nullptr));
  }

  size_t read(char* buffer, size_t size) {
    while (!ended_ && names_.size() < std::min(size, kBlockSize)) add_name();
    size = names_.copy(buffer, size);
    names_.erase(0, size);
    return size;
  }

 private:
  static la_ssize_t read_block(archive* /*handle*/, void* data, const void** block) {
    auto& self = *static_cast<MemberNames*>(data);
    *block = self.block_.data();
    try {
      return self.tar_(self.block_.data(), self.block_.size());
    } catch (...) {
      self.failure_ = std::current_exception();
      return ARCHIVE_FATAL;
    }
  }

  la_ssize_t check_source(int result) const {
    if (failure_) std::rethrow_exception(failure_);
    return check(result);
  }

  void add_name() {
    // libarchive gives names in the thread's locale, and none if that cannot hold them.
    static const auto utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
    const auto outer = uselocale(utf8);
    archive_entry* entry = nullptr;
    errno = 0;  // else a name that cannot be converted may pass for a lack of memory
    const int result = archive_read_next_header(handle(), &entry);
    const char* name =
        result == ARCHIVE_OK || result == ARCHIVE_WARN ? archive_entry_pathname(entry) : nullptr;
    uselocale(outer);
    ended_ = check_source(result) == ARCHIVE_EOF;
    if (name != nullptr) names_.append(name) += '\n';
  }

  ByteSource tar_;
  std::string block_, names_;
  std::exception_ptr failure_;
  bool ended_ = false;
};

template <typename Source>
ByteSource as_bytes(std::shared_ptr<Source> source) {
  return [source = std::move(source)](char* buffer, size_t size) { return source->read(buffer, size); };
}

}  // namespace

bool is_packed(std::string_view start) { return format_of(start) != nullptr; }

Unpacked unpack(int fd, std::string_view path) {
  char head[kHeadSize];
  const ssize_t size = TEMP_FAILURE_RETRY(pread(fd, head, sizeof head, 0));
  if (size < 0) throw SystemError(path);
  const Format* format = format_of(std::string_view(head, size));
  if (format == nullptr) throw Error(fmt::format("{}: is not compressed, or an archive", path));
  if (format->filter == ARCHIVE_FILTER_NONE)
    return {format->name, true, "", as_bytes(std::make_shared<MemberNames>(fd, path, format->name))};

  const auto content = std::make_shared<Decompressor>(fd, path, format->filter);
  if (const Format* inner = format_of(content->head()); inner != nullptr && inner->name == "tar")
    return {inner->name, true, "", as_bytes(std::make_shared<MemberNames>(as_bytes(content), path))};
  if (text::fold(base_name(path)).ends_with(format->extension)) path = path.substr(0, path.rfind('.'));
  return {format->name, false, std::string(path), as_bytes(content)};
}

}  // namespace lode::source
