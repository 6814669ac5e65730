#pragma once

#include <functional>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "base/file.h"

namespace lode::source {

// Calls `visit(element)` for the key `path` of a map and each key below it, and erases them.
template <typename Map, typename Visit>
void erase_within(Map& map, const std::string& path, const Visit& visit) {
  const auto erase = [&](auto range) {
    for (auto at = range.first; at != range.second; at = map.erase(at)) visit(*at);
  };
  if (path.empty()) return erase(std::pair(map.begin(), map.end()));
  erase(map.equal_range(path));
  erase(std::pair(map.lower_bound(path + '/'), map.lower_bound(path + static_cast<char>('/' + 1))));
}

// An inotify instance, whose watches are known by their paths from a root. One watch has several paths
// if it is on a file with hard links, or on a folder that is mounted twice or has just moved.
class Watches {
 public:
  explicit Watches(size_t limit);

  // Watches the folder open as `fd`, or the file `name` in it. If it cannot, the path becomes unwatched.
  // Returns whether this made a new watch.
  bool add(const std::string& path, int fd, std::string_view name = {});
  void give_up(const std::string& path, std::string reason) { unwatched_[path] = std::move(reason); }

  // Forgets the paths at and below `path`. Their watches last until prune(), for add() to take up again:
  // ending a watch queues an event, so ending all would overflow the queue of a large tree.
  void forget(const std::string& path);
  void prune();

  // Calls `visit(watched path, name, mask)` for each queued event. False if some were lost.
  bool drain(const std::function<void(const std::string&, std::string_view, uint32_t)>& visit);

  int fd() const { return inotify_.get(); }
  // With the reason for each.
  const std::map<std::string, std::string>& unwatched() const { return unwatched_; }

 private:
  size_t limit_;
  Descriptor inotify_;
  std::map<std::string, int> watch_of_;
  std::unordered_map<int, std::set<std::string>> paths_of_;
  std::vector<int> forgotten_;
  std::map<std::string, std::string> unwatched_;
};

}  // namespace lode::source
