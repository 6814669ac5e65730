#include "source/git_index.h"

#include <endian.h>
#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <iterator>

#include "base/bytes.h"
#include "base/file.h"
#include "source/path.h"

namespace lode::source {
namespace {

uint32_t take_number(ByteReader& reader) { return be32toh(reader.fixed<uint32_t>()); }

// Git's own varint: big-endian, and each further byte adds one.
uint64_t take_offset(ByteReader& reader) {
  for (uint64_t value = 0;; value = (value + 1) << 7) {
    const auto byte = reader.fixed<uint8_t>();
    value |= byte & 0x7F;
    if (byte < 0x80) return value;
  }
}

// An EWAH bitmap: each marker word gives a run of equal words, and the number of plain words after it.
std::vector<bool> take_bitmap(ByteReader& reader, size_t size) {
  take_number(reader);
  ByteReader words(reader.bytes(size_t{8} * take_number(reader)));
  std::vector<bool> bits;
  while (!words.done() && bits.size() < size) {
    const uint64_t marker = be64toh(words.fixed<uint64_t>());
    bits.insert(bits.end(), std::min<uint64_t>(size, 64 * ((marker >> 1) & 0xFFFFFFFF)), (marker & 1) != 0);
    for (uint64_t count = marker >> 33; count > 0; --count) {
      const uint64_t word = be64toh(words.fixed<uint64_t>());
      for (int bit = 0; bit < 64; ++bit) bits.push_back(((word >> bit) & 1) != 0);
    }
  }
  bits.resize(size);
  return bits;
}

// Appends each path of an index file to `names`, with a NUL after it. Returns its "link" extension.
std::string read_index(const std::string& path, size_t id_size, std::string& names) {
  constexpr size_t kStatSize = 40, kLongestEntry = 16 << 10, kWindowSize = 128 << 10;
  constexpr uint16_t kExtended = 0x4000;
  struct stat status;
  if (stat(path.c_str(), &status) != 0 || !S_ISREG(status.st_mode) || status.st_size > INT32_MAX)
    throw CorruptData(path);
  const Descriptor file = open_file(path, O_RDONLY | O_NONBLOCK);

  // Through a window, as fresh memory for the whole of a large index costs more than parsing it.
  std::string window(kWindowSize, '\0');
  ByteReader reader("");
  bool more = true;
  const auto refill = [&] {
    const size_t kept = reader.rest().size();
    std::memmove(window.data(), reader.rest().data(), kept);
    const ssize_t count = TEMP_FAILURE_RETRY(read(file.get(), &window[kept], window.size() - kept));
    more = count > 0;
    reader = ByteReader({window.data(), kept + std::max<ssize_t>(count, 0)});
  };
  refill();
  const bool is_index = reader.bytes(4) == "DIRC";
  const uint32_t version = take_number(reader);
  if (!is_index || version < 2 || version > 4) throw CorruptData(path);

  names.reserve(names.size() + status.st_size / 2);
  std::string name;
  for (uint32_t count = take_number(reader); count > 0; --count) {
    if (more && reader.rest().size() < kLongestEntry) refill();
    const size_t start = reader.rest().size();
    reader.bytes(kStatSize + id_size);
    if ((be16toh(reader.fixed<uint16_t>()) & kExtended) != 0) reader.bytes(2);
    const uint64_t dropped = version == 4 ? take_offset(reader) : name.size();
    name.resize(name.size() - std::min<uint64_t>(dropped, name.size()));
    name += reader.bytes(reader.rest().find('\0'));
    if (name.size() > kLongestEntry) throw CorruptData(path);
    reader.bytes(version == 4 ? 1 : 8 - (start - reader.rest().size()) % 8);
    names.append(name.c_str(), name.size() + 1);
  }

  const std::string extensions = std::string(reader.rest()) + read_all(file.get(), path);
  for (reader = ByteReader(extensions); reader.rest().size() > id_size;) {
    const std::string_view signature = reader.bytes(4);
    const std::string_view extension = reader.bytes(take_number(reader));
    if (signature == "link") return std::string(extension);
  }
  return {};
}

std::vector<std::string_view> split(std::string_view names) {
  std::vector<std::string_view> paths;
  paths.reserve(names.size() / 32);
  while (!names.empty()) paths.push_back(take_until(names, '\0'));
  return paths;
}

}  // namespace

TrackedPaths::TrackedPaths(const std::string& git_dir, size_t id_size) {
  const std::string index = git_dir + "/index";
  if (access(index.c_str(), F_OK) != 0 && errno == ENOENT) return;
  try {
    const std::string link = read_index(index, id_size, names_);
    if (link.find_first_not_of('\0') >= id_size) {
      paths_ = split(names_);
      return;
    }
    // A split index holds what was added to a shared one, and a bitmap of what was deleted from it.
    ByteReader reader(link);
    std::string shared = git_dir + "/sharedindex.";
    for (const uint8_t byte : reader.bytes(id_size)) shared += fmt::format("{:02x}", byte);
    const size_t own = std::ranges::count(names_, '\0');
    read_index(shared, id_size, names_);
    paths_ = split(names_);
    if (!reader.done()) {
      const std::vector<bool> deleted = take_bitmap(reader, paths_.size() - own);
      for (size_t i = 0; i < deleted.size(); ++i)
        if (deleted[i]) paths_[own + i] = {};
    }
    std::erase(paths_, "");
    std::ranges::sort(paths_);
  } catch (const Error&) {
    everything_ = true;
  }
}

bool TrackedPaths::holds(std::string_view path) const {
  if (everything_) return true;
  const auto at = std::ranges::lower_bound(paths_, path);
  if (at != paths_.end() && *at == path) return true;
  if (at != paths_.begin() && at[-1].ends_with('/') && path.starts_with(at[-1])) return true;
  const std::string folder = std::string(path) + '/';
  const auto below = std::lower_bound(at, paths_.end(), folder);
  return below != paths_.end() && below->starts_with(folder);
}

std::vector<std::string> TrackedPaths::differences(const TrackedPaths& other) const {
  if (everything_ != other.everything_) return {""};
  std::vector<std::string_view> paths;
  std::ranges::set_symmetric_difference(paths_, other.paths_, std::back_inserter(paths));
  std::vector<std::string> tops;
  for (std::string_view path : paths) {
    if (path.ends_with('/')) path.remove_suffix(1);
    // The first or last file in a folder changes what holds() says of the folder too.
    while (!parent_of(path).empty() && holds(parent_of(path)) != other.holds(parent_of(path)))
      path = parent_of(path);
    if (tops.empty() || tops.back() != path) tops.emplace_back(path);
  }
  return tops;
}

}  // namespace lode::source
