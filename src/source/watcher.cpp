#include "source/watcher.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/eventfd.h>
#include <sys/inotify.h>
#include <unistd.h>

#include <algorithm>
#include <climits>
#include <mutex>

#include "base/error.h"
#include "source/folder.h"
#include "source/path.h"
#include "source/rule_probe.h"
#include "source/watches.h"

namespace lode::source {
namespace {

using PathSet = std::set<std::string, std::less<>>;

std::vector<std::string> outermost(const PathSet& paths) {
  std::vector<std::string> kept;
  for (const std::string& path : paths) {
    bool covered = false;
    for (std::string_view above = path; !above.empty() && !covered;)
      covered = paths.contains(above = parent_of(above));
    if (!covered) kept.push_back(path);
  }
  return kept;
}

// What the root's name leads to; it may be a link that is turned, or a folder that is replaced.
struct Identity {
  std::string path;
  dev_t device = 0;
  ino_t inode = 0;

  bool operator==(const Identity&) const = default;
};

Identity identify(const std::string& root) {
  struct stat status;
  if (stat(root.c_str(), &status) != 0) throw SystemError(root);
  return {folder_path(root), status.st_dev, status.st_ino};
}

}  // namespace

// A folder is watched before it is listed, and named to the caller after that. So whatever happens in it is
// either seen by the caller's walk or queued as an event.
class Watcher::State final : WalkObserver {
 public:
  State(std::string root, WalkRules rules, size_t most_watches)
      : root_(std::move(root)), rules_(std::move(rules)), watches_(most_watches) {}

  std::vector<std::string> catch_up() {
    const std::scoped_lock lock(mutex_);
    changed_.clear();
    try {
      gather();
      rewatch();
    } catch (const SystemError& error) {
      identity_ = {};
      watches_.forget("");
      watches_.give_up("", error.what());
    }
    watches_.prune();
    for (const auto& [path, reason] : watches_.unwatched()) changed_.insert(path);
    return outermost(changed_);
  }

  std::vector<Unwatched> unwatched() const {
    const std::scoped_lock lock(mutex_);
    std::vector<Unwatched> all;
    for (const auto& [path, reason] : watches_.unwatched()) all.push_back({path, reason});
    return all;
  }

  int fd() const { return watches_.fd(); }

 private:
  void gather() {
    if (!watches_.drain(std::bind_front(&State::on_event, this))) reshaped_.emplace();
    // Mounting over a folder raises no event.
    if (pollfd mounts{mounts_.get(), POLLPRI, 0}; poll(&mounts, 1, 0) > 0) reshaped_.emplace();

    if (Identity identity = identify(root_); identity != identity_) {
      identity_ = std::move(identity);
      reshaped_.emplace();
      above_.clear();
      const std::string& path = identity_.path;
      for (size_t size = 1; size < path.size() && !rules_.no_ignore; size = path.find('/', size) + 1)
        above_.emplace(path.substr(size, path.size() - size - 1), RuleProbe(path.substr(0, size), true));
    }
    for (auto& [root, probe] : above_) {
      for (const std::string& path : probe.changes()) {
        if (is_within(root, path)) {
          reshaped_.emplace();
        } else if (is_within(path, root)) {
          reshaped_.insert(path.substr(root.size() + 1));
        }
      }
    }
    for (auto& [folder, probe] : work_trees_)
      for (const std::string& path : probe.changes()) reshaped_.insert(join(folder, path));
  }

  void on_event(const std::string& watched, std::string_view name, uint32_t mask) {
    const bool comes_or_goes = (mask & (IN_CREATE | IN_DELETE | IN_MOVE)) != 0;
    if (!rules_.no_ignore &&
        (name == ".ignore" || name == ".gitignore" || (name == ".git" && comes_or_goes))) {
      reshaped_.insert(watched);
    } else if (comes_or_goes || (mask & (IN_ISDIR | IN_IGNORED)) != 0) {
      reshaped_.insert(join(watched, name));
    } else {
      changed_.insert(join(watched, name));
    }
  }

  void rewatch() {
    while (!reshaped_.empty()) {
      const std::vector<std::string> paths = outermost(std::exchange(reshaped_, {}));
      for (const std::string& path : paths) {
        changed_.insert(path);
        watches_.forget(path);
        erase_within(work_trees_, path, [](const auto&) {});
      }
      found_new_link_ = false;
      observe_walk(root_, paths, rules_, *this);
      // Its other names may be anywhere.
      if (found_new_link_ && !paths[0].empty()) reshaped_.emplace();
    }
  }

  void on_folder(int fd, std::string_view absolute) override {
    const std::string path = relative(absolute);
    const std::scoped_lock lock(walk_mutex_);
    watches_.add(path, fd);
    if (!rules_.no_ignore && faccessat(fd, ".git", F_OK, 0) == 0)
      work_trees_.emplace(path, RuleProbe(std::string(absolute), false));
  }

  // A folder's watch misses writes through the file's other names.
  void on_linked_file(int folder, std::string_view absolute) override {
    const std::scoped_lock lock(walk_mutex_);
    found_new_link_ |= watches_.add(relative(absolute), folder, base_name(absolute));
  }

  std::string relative(std::string_view absolute) const {
    absolute.remove_prefix(std::min(absolute.size(), identity_.path.size()));
    return std::string(absolute.substr(0, absolute.size() - (absolute.ends_with('/') ? 1 : 0)));
  }

  const std::string root_;
  const WalkRules rules_;
  const Descriptor mounts_{open("/proc/self/mountinfo", O_RDONLY | O_CLOEXEC)};

  mutable std::mutex mutex_;
  std::mutex walk_mutex_;  // among the threads of a walk, while mutex_ is held
  Watches watches_;
  Identity identity_;
  std::map<std::string, RuleProbe> above_;       // by the root's path from there
  std::map<std::string, RuleProbe> work_trees_;  // by their paths from the root
  PathSet changed_;
  PathSet reshaped_;  // where there may be more or less to watch
  bool found_new_link_ = false;
};

Watcher::Watcher(const std::string& root, const WalkRules& rules, size_t most_watches)
    : state_(std::make_unique<State>(root, rules, most_watches)) {}

Watcher::~Watcher() = default;

std::vector<std::string> Watcher::catch_up() { return state_->catch_up(); }

std::vector<Watcher::Unwatched> Watcher::unwatched() const { return state_->unwatched(); }

bool Watcher::wait(std::chrono::milliseconds timeout, const std::stop_token& stop) const {
  const Descriptor stopped(eventfd(0, EFD_CLOEXEC));
  const std::stop_callback on_stop(stop, [&] { eventfd_write(stopped.get(), 1); });
  pollfd sources[] = {{state_->fd(), POLLIN, 0}, {stopped.get(), POLLIN, 0}};
  poll(sources, 2, static_cast<int>(std::clamp<int64_t>(timeout.count(), 0, INT_MAX)));
  return sources[0].revents != 0 && !stop.stop_requested();
}

}  // namespace lode::source
