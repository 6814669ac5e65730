#include "source/scan.h"

#include <fcntl.h>

#include <algorithm>
#include <cerrno>
#include <system_error>

#include "base/error.h"
#include "source/folder.h"

namespace lode::source {
namespace {

struct ScannedFolder {
  Descriptor fd;
  std::string path;
  Ignores ignores;
  size_t depth;                                  // of its entries
  std::vector<std::pair<dev_t, ino_t>> lineage;  // itself and the folders above, when links are followed
  Listing listing;

  const std::vector<Child>& children() const { return listing.children; }
};

class Scanner {
 public:
  Scanner(const ScanOptions& options, const std::function<void(const ScannedFile&, size_t)>& visit)
      : options_(options), visit_(visit) {}

  void run(const std::string& folder) {
    const std::string path = folder_path(folder);
    root_size_ = path.size();
    ScannedFolder top{open_folder(AT_FDCWD, folder.c_str(), true), path, Ignores(path, options_.rules), 1};
    if (options_.max_depth == 0) return;
    traverse(list(std::move(top)), core_count(), 1, [&](const auto& parent, size_t child, size_t worker) {
      return step(*parent, parent->children()[child], worker);
    });
  }

 private:
  // Nothing if the folder is one of those above it.
  std::shared_ptr<ScannedFolder> list(ScannedFolder folder) const {
    if (struct stat status; options_.follow_links && fstat(folder.fd.get(), &status) == 0) {
      const std::pair identity(status.st_dev, status.st_ino);
      if (std::ranges::count(folder.lineage, identity) != 0) return nullptr;
      folder.lineage.push_back(identity);
    }
    folder.listing = Listing::of(folder.fd.get(), folder.path);
    folder.ignores.enter(folder.fd.get(), folder.path, folder.listing.markers);
    return std::make_shared<ScannedFolder>(std::move(folder));
  }

  std::shared_ptr<ScannedFolder> step(const ScannedFolder& parent, Child child, size_t worker) const {
    if (!options_.version_control && is_version_control(child.name())) return nullptr;
    const std::string path = std::string(parent.path).append(child.name());
    const std::string_view relative = std::string_view(path).substr(root_size_);
    const auto fail = [&](std::string_view reason) {
      if (options_.on_error) options_.on_error(relative, reason);
      return nullptr;
    };

    const bool through_link = child.type == DT_LNK && options_.follow_links;
    if (struct stat status; through_link || child.type == DT_UNKNOWN) {
      if (fstatat(parent.fd.get(), child.text, &status, through_link ? 0 : AT_SYMLINK_NOFOLLOW) != 0)
        return fail(std::generic_category().message(errno));
      child.type = IFTODT(status.st_mode);
    }
    if (child.type != DT_REG && !child.is_folder()) return nullptr;

    const Choice choice = options_.choose ? options_.choose(relative, child.is_folder()) : Choice::ByRules;
    if (choice == Choice::Skip) return nullptr;
    const auto ruling =
        choice == Choice::Take ? Ignores::Ruling() : parent.ignores.judge(path, child.is_folder());
    if (ruling.left_out()) return nullptr;

    if (!child.is_folder()) {
      visit_({relative, parent.fd.get(), child.text, through_link}, worker);
      return nullptr;
    }
    if (parent.depth == options_.max_depth) return nullptr;
    try {
      auto folder = list({open_folder(parent.fd.get(), child.text, through_link), path + '/',
                          parent.ignores.below(ruling), parent.depth + 1, parent.lineage});
      return folder ? folder : fail("the link leads to a folder above it");
    } catch (const SystemError& error) {
      return error.code() == ENOENT ? nullptr : fail(std::generic_category().message(error.code()));
    }
  }

  const ScanOptions& options_;
  const std::function<void(const ScannedFile&, size_t)>& visit_;
  size_t root_size_ = 0;
};

}  // namespace

Descriptor ScannedFile::open() const {
  const int flags = O_RDONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC | (through_link ? 0 : O_NOFOLLOW);
  Descriptor file(openat(folder, name, flags));
  if (!file) throw SystemError(path);
  return file;
}

void scan(const std::string& folder, const ScanOptions& options,
          const std::function<void(const ScannedFile& file, size_t worker)>& visit) {
  Scanner(options, visit).run(folder);
}

}  // namespace lode::source
