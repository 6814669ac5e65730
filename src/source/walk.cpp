#include "source/walk.h"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <climits>
#include <cstring>
#include <system_error>

#include "base/error.h"
#include "source/folder.h"
#include "source/listings.h"
#include "source/path.h"

namespace lode::source {
namespace {

// Folders are examined in any order, into a tree of results that is then read off in the order of paths.
struct Results {
  // What came of one child. Most are files, and have no detail.
  struct Detail;
  struct Result {
    Stamp stamp;
    std::unique_ptr<Detail> detail;
  };

  Listing listing;
  std::vector<Result> results;
};

struct Results::Detail {
  std::optional<EntryKind> kind;  // none for a folder that is entered, or a child that is gone
  std::string note;
  Results below;
};

// Paths below a folder, in the order of path_order(). A first that is empty asks for all of it.
using Wanted = std::vector<std::string_view>;

// Keeps the paths below a name together, and just after it.
bool path_order(std::string_view a, std::string_view b) {
  const auto rank = [](char byte) { return byte == '/' ? 0 : static_cast<uint8_t>(byte) + 1; };
  return std::ranges::lexicographical_compare(a, b, {}, rank, rank);
}

// What a walk may be given. Either may be null.
struct Aids {
  WalkObserver* observer = nullptr;
  Listings* listings = nullptr;
};

class Folder {
 public:
  Folder(Descriptor fd, std::string path, Ignores ignores, Wanted wanted, Results& results, Aids aids)
      : fd_(std::move(fd)),
        path_(std::move(path)),
        ignores_(std::move(ignores)),
        wanted_(std::move(wanted)),
        results_(results),
        aids_(aids) {
    if (!wanted_.empty() && wanted_[0].empty()) wanted_.clear();
    if (aids.observer != nullptr && wanted_.empty()) aids.observer->on_folder(fd_.get(), path_);
    results.listing = list();
    results.results.resize(children().size());
    ignores_.enter(fd_.get(), path_, results.listing.markers);
  }

  const std::vector<Child>& children() const { return results_.listing.children; }

  // Fills in a child's result, and returns it as a folder if it is to be entered. `path` is a buffer.
  std::shared_ptr<Folder> examine(size_t number, std::string& path) const {
    const Child& child = children()[number];
    Results::Result& result = results_.results[number];
    Wanted wanted = wanted_below(child.name());
    const auto report = [&](std::optional<EntryKind> kind, std::string note = {}) {
      if (!wanted.empty()) kind.reset();
      result.detail = std::make_unique<Results::Detail>(Results::Detail{kind, std::move(note)});
      return nullptr;
    };
    const auto report_error = [&](int code) {
      if (code == ENOENT) return report(std::nullopt);
      return report(EntryKind::Unreadable, std::generic_category().message(code));
    };

    if (is_version_control(child.name())) return report(EntryKind::VersionControl);
    path.assign(path_).append(child.name());
    const Ignores::Ruling ruling = ignores_.judge(path, child.is_folder());
    if (ruling.left_out()) return report(EntryKind::Ignored, *ruling.reason);

    if (child.is_folder()) {
      try {
        report(std::nullopt);
        return std::make_shared<Folder>(open_folder(fd_.get(), child.text), path + '/',
                                        ignores_.below(ruling), wanted, result.detail->below, aids_);
      } catch (const SystemError& error) {
        return report_error(error.code());
      }
    }

    struct stat status;
    if (fstatat(fd_.get(), child.text, &status, AT_SYMLINK_NOFOLLOW) != 0) return report_error(errno);
    if (!wanted.empty() || S_ISDIR(status.st_mode)) return report(std::nullopt);
    if (!S_ISREG(status.st_mode) && !S_ISLNK(status.st_mode)) return report(EntryKind::Special);
    if (aids_.observer != nullptr && status.st_nlink > 1) aids_.observer->on_linked_file(fd_.get(), path);
    result.stamp = stamp_of(status);
    if (S_ISREG(status.st_mode)) return nullptr;
    char target[PATH_MAX];
    const ssize_t size = readlinkat(fd_.get(), child.text, target, sizeof target);
    return size < 0 ? report_error(errno) : report(EntryKind::Link, std::string(target, size));
  }

 private:
  Listing list() const {
    if (wanted_.empty() && aids_.listings != nullptr) return aids_.listings->of(fd_.get(), path_);
    Listing listing =
        wanted_.empty() ? Listing::of(fd_.get(), path_) : Listing::of(fd_.get(), wanted_names());
    listing.sort();
    return listing;
  }

  std::vector<std::string_view> wanted_names() const {
    std::vector<std::string_view> names;
    for (std::string_view path : wanted_) {
      const std::string_view name = take_until(path, '/');
      if (names.empty() || names.back() != name) names.push_back(name);
    }
    return names;
  }

  // Empty if all of the child is wanted.
  Wanted wanted_below(std::string_view name) const {
    Wanted below;
    auto at = std::ranges::lower_bound(wanted_, name, path_order);
    for (; at != wanted_.end() && is_within(*at, name); ++at) {
      if (at->size() <= name.size() + 1) return {};
      below.push_back(at->substr(name.size() + 1));
    }
    return below;
  }

  Descriptor fd_;
  std::string path_;
  Ignores ignores_;
  Wanted wanted_;  // empty for all
  Results& results_;
  Aids aids_;
};

void read_off(const Results& folder, Entry& entry, const std::function<void(const Entry&)>& visit) {
  const size_t folder_size = entry.path.size();
  for (size_t i = 0; i < folder.results.size(); ++i) {
    const Child& child = folder.listing.children[i];
    const auto& [stamp, detail] = folder.results[i];
    entry.path.resize(folder_size);
    entry.path += child.name();
    if (child.is_folder()) entry.path += '/';
    if (detail && !detail->kind) {
      read_off(detail->below, entry, visit);
      continue;
    }
    entry.stamp = stamp;
    entry.kind = detail ? *detail->kind : EntryKind::File;
    entry.note.clear();
    if (detail) entry.note = detail->note;
    visit(entry);
  }
}

Results examine_tree(const std::string& root, const std::vector<std::string>& paths, const WalkRules& rules,
                     Aids aids) {
  Results results;
  if (paths.empty()) return results;
  Wanted wanted(paths.begin(), paths.end());
  std::ranges::sort(wanted, path_order);
  const std::string path = folder_path(root);
  auto top = std::make_shared<Folder>(open_folder(AT_FDCWD, path.c_str()), path, Ignores(path, rules),
                                      std::move(wanted), results, aids);
  traverse(std::move(top), core_count(), 128, [](const auto& folder, size_t child, size_t /*worker*/) {
    thread_local std::string buffer;
    return folder->examine(child, buffer);
  });
  return results;
}

}  // namespace

void observe_walk(const std::string& root, const std::vector<std::string>& paths, const WalkRules& rules,
                  WalkObserver& observer) {
  examine_tree(root, paths, rules, {.observer = &observer});
}

void walk(const std::string& root, const std::vector<std::string>& paths, const WalkRules& rules,
          const std::function<void(const Entry&)>& visit, Listings* listings) {
  Entry entry;
  read_off(examine_tree(root, paths, rules, {.listings = listings}), entry, visit);
}

std::vector<Entry> walk(const std::string& root, const std::vector<std::string>& paths,
                        const WalkRules& rules) {
  std::vector<Entry> entries;
  walk(root, paths, rules, [&](const Entry& entry) { entries.push_back(entry); });
  return entries;
}

}  // namespace lode::source
