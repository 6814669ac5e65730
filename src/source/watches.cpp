#include "source/watches.h"

#include <fmt/core.h>
#include <linux/magic.h>
#include <sys/inotify.h>
#include <sys/ioctl.h>
#include <sys/vfs.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <system_error>

#include "base/bytes.h"
#include "source/path.h"

namespace lode::source {
namespace {

// IN_CLOSE_WRITE is the only sign of writing through a mapping.
constexpr uint32_t kEvents =
    IN_MODIFY | IN_ATTRIB | IN_CLOSE_WRITE | IN_CREATE | IN_DELETE | IN_MOVE | IN_EXCL_UNLINK;

// Whether files can change without this kernel's knowing. FUSE includes sshfs and virtiofs.
bool is_remote(int fd) {
  constexpr uint32_t kCifs = 0xFF534D42, kSmb2 = 0xFE534D42, kFuse = 0x65735546, kCeph = 0x00C36400,
                     kLustre = 0x0BD00BD0, kGpfs = 0x47504653, kGfs2 = 0x01161970, kVirtualBox = 0x786F4256;
  constexpr uint32_t kRemote[] = {NFS_SUPER_MAGIC,
                                  SMB_SUPER_MAGIC,
                                  V9FS_MAGIC,
                                  AFS_SUPER_MAGIC,
                                  AFS_FS_MAGIC,
                                  CODA_SUPER_MAGIC,
                                  OCFS2_SUPER_MAGIC,
                                  kCifs,
                                  kSmb2,
                                  kFuse,
                                  kCeph,
                                  kLustre,
                                  kGpfs,
                                  kGfs2,
                                  kVirtualBox};
  struct statfs status;
  return fstatfs(fd, &status) == 0 && std::ranges::count(kRemote, static_cast<uint32_t>(status.f_type)) != 0;
}

}  // namespace

Watches::Watches(size_t limit) : limit_(limit), inotify_(inotify_init1(IN_NONBLOCK | IN_CLOEXEC)) {}

bool Watches::add(const std::string& path, int fd, std::string_view name) {
  const auto fail = [&](std::string reason) {
    give_up(path, std::move(reason));
    return false;
  };
  for (std::string_view above = path; !above.empty() && !unwatched_.empty();) {
    above = parent_of(above);
    if (unwatched_.contains(std::string(above))) return false;
  }
  if (!inotify_) return fail("there are no inotify instances left: raise fs.inotify.max_user_instances");
  if (is_remote(fd)) return fail("its file system does not report changes");

  // By descriptor, so that the watch is on the very folder that is about to be listed.
  const std::string target = fmt::format("/proc/self/fd/{}/{}", fd, name.empty() ? "." : name);
  const bool full = watch_of_.size() >= limit_;
  const int watch = full ? -1 : inotify_add_watch(inotify_.get(), target.c_str(), kEvents | IN_DONT_FOLLOW);
  if (watch < 0) {
    return fail(full || errno == ENOSPC
                    ? "there are no inotify watches left: raise fs.inotify.max_user_watches"
                    : "inotify: " + std::generic_category().message(errno));
  }
  watch_of_[path] = watch;
  const auto [entry, is_new] = paths_of_.try_emplace(watch);
  entry->second.insert(path);
  return is_new;
}

void Watches::forget(const std::string& path) {
  erase_within(unwatched_, path, [](const auto&) {});
  erase_within(watch_of_, path, [&](const auto& entry) {
    paths_of_[entry.second].erase(entry.first);
    forgotten_.push_back(entry.second);
  });
}

void Watches::prune() {
  for (const int watch : std::exchange(forgotten_, {})) {
    const auto entry = paths_of_.find(watch);
    if (entry == paths_of_.end() || !entry->second.empty()) continue;
    inotify_rm_watch(inotify_.get(), watch);
    paths_of_.erase(entry);
  }
}

bool Watches::drain(const std::function<void(const std::string&, std::string_view, uint32_t)>& visit) {
  // Only as much as is queued now, or a busy writer could keep us here for ever.
  int size = 0;
  if (!inotify_ || ioctl(inotify_.get(), FIONREAD, &size) != 0 || size == 0) return true;
  std::string events(size, '\0');
  if (TEMP_FAILURE_RETRY(read(inotify_.get(), events.data(), events.size())) != size) return false;
  for (const char* at = events.data(); at < events.data() + size;) {
    const auto event = load<inotify_event>(at);
    if ((event.mask & IN_Q_OVERFLOW) != 0) return false;
    if (const auto entry = paths_of_.find(event.wd); entry != paths_of_.end())
      for (const std::string& path : entry->second)
        visit(path, event.len > 0 ? at + sizeof event : "", event.mask);
    at += sizeof event + event.len;
  }
  return true;
}

}  // namespace lode::source
