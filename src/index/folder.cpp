#include "index/folder.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <sys/random.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <charconv>
#include <filesystem>

#include "source/path.h"

namespace lode::index {
namespace {

constexpr std::string_view kEndings[] = {".segment", ".tags", ".catalog"};

std::string_view ending_of(PartKind kind) { return kEndings[static_cast<size_t>(kind)]; }

PartId random_id() {
  PartId id = 0;
  if (::getrandom(&id, sizeof id, 0) != sizeof id) throw SystemError("getrandom");
  return id | 1;
}

void make_private_folders(const std::string& path) {
  if (path.empty() || ::access(path.c_str(), F_OK) == 0) return;
  make_private_folders(std::string(source::parent_of(path)));
  if (::mkdir(path.c_str(), 0700) != 0 && errno != EEXIST) throw SystemError(path);
}

// Empty if there is no such file.
std::string read_if_there(const std::string& path) {
  const Descriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (!file && errno != ENOENT) throw SystemError(path);
  return file ? read_all(file.get(), path) : "";
}

}  // namespace

std::string Folder::path_of(std::string_view name) const { return source::join(path_, name); }

std::string Folder::path_of(PartKind kind, PartId id) const {
  return fmt::format("{}/{:016x}{}", path_, id, ending_of(kind));
}

bool Folder::exists() const {
  return is_stored() &&
         (::access(path_of("manifest").c_str(), F_OK) == 0 || ::access(path_of("recipe").c_str(), F_OK) == 0);
}

bool Folder::is_only_begun() const {
  return !exists() && ::access(path_of("files.lock").c_str(), F_OK) == 0 && !list(PartKind::Segment).empty();
}

Manifest Folder::read_manifest() const { return decode_manifest(read_if_there(path_of("manifest"))); }

std::optional<Recipe> Folder::read_recipe() const {
  try {
    return read_manifest().recipe;
  } catch (const CorruptData&) {
    try {
      return decode_recipe(read_if_there(path_of("recipe")));
    } catch (const CorruptData&) {
      return std::nullopt;
    }
  }
}

std::shared_ptr<const Part> Folder::open(PartKind kind, PartId id) const {
  std::string path = path_of(kind, id);
  const Descriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (!file && errno != ENOENT) throw SystemError(path);
  return file ? std::make_shared<Part>(file, std::move(path), id) : nullptr;
}

std::vector<PartId> Folder::list(PartKind kind) const {
  std::vector<PartId> ids;
  std::error_code ignored;
  for (const auto& entry : std::filesystem::directory_iterator(path_, ignored)) {
    const std::string_view name = source::base_name(entry.path().native());
    PartId id = 0;
    if (std::string_view(std::from_chars(name.begin(), name.end(), id, 16).ptr, name.end()) ==
        ending_of(kind)) {
      ids.push_back(id);
    }
  }
  return ids;
}

std::string Folder::read_listings() const { return read_if_there(path_of("listings")); }

void Folder::write_listings(std::string_view bytes) const { replace("listings", bytes); }

uint64_t Folder::size() const {
  uint64_t total = 0;
  std::error_code error;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(path_, error)) {
    if (const uint64_t size = entry.file_size(error); !error) total += size;
  }
  return total;
}

void Folder::destroy() const {
  const Descriptor held = lock(Lock::Files, true);
  std::error_code error;
  std::filesystem::remove_all(path_, error);
  if (error) throw SystemError(path_, error.value());
}

void Folder::create_folder() const { make_private_folders(path_); }

Descriptor Folder::lock(Lock which, bool wait) const {
  create_folder();
  const std::string path = path_of(which == Lock::Files ? "files.lock" : "tags.lock");
  Descriptor file = open_file(path, O_RDWR | O_CREAT);
  if (TEMP_FAILURE_RETRY(::flock(file.get(), LOCK_EX | (wait ? 0 : LOCK_NB))) == 0) return file;
  if (errno != EWOULDBLOCK) throw SystemError(path);
  return {};
}

PartWriter Folder::create(PartKind kind) const {
  const PartId id = random_id();
  if (!is_stored()) return {memory_file(), "", id};
  const std::string path = path_of(kind, id);
  return {open_file(path, O_RDWR | O_CREAT | O_EXCL), path, id};
}

// No manifest names tags, so they get their name only once they are whole.
PartWriter Folder::create_tags(PartId segment) const {
  if (!is_stored()) return {memory_file(), "", segment};
  const std::string path = path_of("tags.new");
  return {open_file(path, O_RDWR | O_CREAT | O_TRUNC), path, segment, path_of(PartKind::Tags, segment)};
}

void Folder::remove(PartKind kind, PartId id) const { ::unlink(path_of(kind, id).c_str()); }

void Folder::replace(std::string_view name, std::string_view bytes) const {
  const std::string path = path_of(name);
  const std::string draft = path + ".new";
  const Descriptor file = open_file(draft, O_WRONLY | O_CREAT | O_TRUNC);
  write_all(file.get(), bytes, draft);
  if (::fdatasync(file.get()) != 0 || std::rename(draft.c_str(), path.c_str()) != 0) throw SystemError(path);
}

void Folder::sync() const {
  if (::fsync(open_file(path_, O_RDONLY | O_DIRECTORY).get()) != 0) throw SystemError(path_);
}

void Folder::commit(const Manifest& manifest) const {
  sync();  // the new parts' names
  replace("manifest", encode(manifest));
  if (const std::string recipe = encode(manifest.recipe); read_if_there(path_of("recipe")) != recipe) {
    replace("recipe", recipe);
  }
  sync();
}

void Folder::sweep(const Manifest& manifest) const {
  for (const PartKind kind : {PartKind::Segment, PartKind::Tags, PartKind::Catalog}) {
    for (const PartId id : list(kind)) {
      if (id != manifest.base && id != manifest.recent && std::ranges::count(manifest.segments, id) == 0) {
        remove(kind, id);
      }
    }
  }
}

}  // namespace lode::index
