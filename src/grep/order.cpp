#include "grep/order.h"

#include <fcntl.h>
#include <sys/stat.h>

#include <algorithm>

#include "base/parallel.h"
#include "source/path.h"

namespace lode::grep {
namespace {

bool precedes(std::string_view path, std::string_view other) {
  const auto [ours, theirs] = std::ranges::mismatch(path, other);
  if (theirs == other.end() || ours == path.end()) return theirs != other.end();
  return *ours == '/' || (*theirs != '/' && static_cast<uint8_t>(*ours) < static_cast<uint8_t>(*theirs));
}

int64_t time_of(const std::string& path, Order order) {
  struct statx status{};
  statx(AT_FDCWD, path.c_str(), 0, STATX_MTIME | STATX_ATIME | STATX_BTIME, &status);
  const statx_timestamp time = order == Order::Modified   ? status.stx_mtime
                               : order == Order::Accessed ? status.stx_atime
                                                          : status.stx_btime;
  constexpr int64_t kBillion = 1'000'000'000;
  return std::clamp<int64_t>(time.tv_sec, -9 * kBillion, 9 * kBillion) * kBillion + time.tv_nsec;
}

}  // namespace

void sort_by_path(std::span<Target> targets) { std::ranges::sort(targets, precedes, &Target::path); }

void sort_by_time(std::span<Target> targets, Order order) {
  parallel_for(targets.size(), 100, [&](size_t i, size_t /*worker*/) {
    targets[i].rank = {time_of(source::join(targets[i].origin->path, targets[i].path), order), i};
  });
  std::ranges::sort(targets, {}, &Target::rank);
}

}  // namespace lode::grep
