#include "source/folder.h"

#include <fcntl.h>
#include <sys/stat.h>

#include <algorithm>
#include <cerrno>
#include <climits>
#include <cstring>

#include "base/error.h"
#include "source/path.h"

namespace lode::source {
namespace {

// Gathers entries in buffers that its thread keeps, so that a listing is two allocations of the right size.
class Gatherer {
 public:
  explicit Gatherer(int fd) : fd_(fd) {
    names_.clear();
    children_.clear();
  }

  void add(std::string_view name, uint8_t type) {
    if (name == "." || name == "..") return;
    const size_t offset = names_.size();
    names_.append(name) += '\0';
    if (struct stat status; type == DT_UNKNOWN) {
      if (fstatat(fd_, &names_[offset], &status, AT_SYMLINK_NOFOLLOW) == 0) {
        type = IFTODT(status.st_mode);
      } else if (errno == ENOENT || errno == ENAMETOOLONG) {
        return names_.resize(offset);
      }
    }
    children_.push_back({nullptr, static_cast<uint16_t>(name.size()), type});
  }

  Listing finish(Markers markers) const {
    Listing listing{std::make_unique_for_overwrite<char[]>(names_.size()), children_, markers};
    const char* text = listing.names.get();
    names_.copy(listing.names.get(), names_.size());
    for (Child& child : listing.children) child.text = std::exchange(text, text + child.size + 1);
    return listing;
  }

 private:
  int fd_;
  static inline thread_local std::string names_;
  static inline thread_local std::vector<Child> children_;
};

void note_marker(std::string_view name, Markers& markers) {
  if (!name.starts_with('.')) return;
  markers.git |= name == ".git";
  markers.git_ignore |= name == ".gitignore";
  markers.ignore |= name == ".ignore";
}

}  // namespace

Listing Listing::of(int fd, std::string_view path) {
  Gatherer gatherer(fd);
  Markers markers{false, false, false};
  alignas(dirent64) char buffer[32 << 10];
  for (ssize_t size = 0; (size = getdents64(fd, buffer, sizeof buffer)) != 0;) {
    if (size < 0) throw SystemError(path);
    for (const char* at = buffer; at < buffer + size;) {
      const auto* entry = reinterpret_cast<const dirent64*>(at);
      const std::string_view name = entry->d_name;
      gatherer.add(name, entry->d_type);
      note_marker(name, markers);
      at += entry->d_reclen;
    }
  }
  return gatherer.finish(markers);
}

Listing Listing::of(int fd, const std::vector<std::string_view>& names) {
  Gatherer gatherer(fd);
  for (const std::string_view name : names)
    if (name.size() < PATH_MAX && name.find('\0') == name.npos) gatherer.add(name, DT_UNKNOWN);
  return gatherer.finish({});
}

Listing Listing::decode(std::string_view bytes) {
  Listing listing{.markers = {false, false, false}};
  listing.children.reserve(std::ranges::count(bytes, '\0'));
  while (!bytes.empty()) {
    const std::string_view child = take_until(bytes, '\0');
    listing.children.push_back(
        {child.data() + 1, static_cast<uint16_t>(child.size() - 1), static_cast<uint8_t>(child[0])});
    note_marker(child.substr(1), listing.markers);
  }
  return listing;
}

std::string Listing::encode() const {
  std::string bytes;
  for (const Child& child : children)
    (bytes += static_cast<char>(child.type)).append(child.text, child.size + 1);
  return bytes;
}

void Listing::sort() {
  const auto last = [](const Child& child, size_t at) -> uint8_t {
    return at == child.size && child.is_folder() ? '/' : child.text[at];
  };
  std::ranges::sort(children, [&](const Child& a, const Child& b) {
    size_t at = 0;
    while (a.text[at] == b.text[at] && a.text[at] != '\0') ++at;
    return last(a, at) < last(b, at);
  });
}

Descriptor open_folder(int parent, const char* name, bool follow_link) {
  Descriptor folder(
      openat(parent, name, O_RDONLY | O_DIRECTORY | O_CLOEXEC | (follow_link ? 0 : O_NOFOLLOW)));
  if (!folder) throw SystemError(name);
  return folder;
}

std::string folder_path(const std::string& folder) {
  std::string path = real_path(folder);
  if (!path.ends_with('/')) path += '/';
  return path;
}

}  // namespace lode::source
