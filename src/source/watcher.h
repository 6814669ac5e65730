#pragma once

#include <chrono>
#include <cstdint>
#include <memory>
#include <stop_token>
#include <string>
#include <vector>

#include "source/walk.h"

namespace lode::source {

// Tells which parts of a tree have changed, through inotify, so that a search need not sweep all of it.
// Any thread may call it. It never fails: what it cannot watch, it asks to have swept every time.
//
// Linux reports neither a write through a mapping that stays open, nor one through a hard link that is made
// outside the tree after watching began. Only a sweep finds those.
class Watcher {
 public:
  // Watches nothing until the first catch_up(). `most_watches` is a limit below the system's.
  Watcher(const std::string& root, const WalkRules& rules, size_t most_watches = SIZE_MAX);
  Watcher(const Watcher&) = delete;
  ~Watcher();

  // The paths to walk() so that every change finished before this call is seen, given that those from
  // earlier calls were walked. They are in order, and none is within another. Any may be gone, or a folder,
  // whose entry ends in '/' if it is left out. The first call gives {""}, which is the whole tree.
  std::vector<std::string> catch_up();

  // Waits until catch_up() is likely to have news, and returns true; or false after `timeout` or a stop.
  // Changes to git's index and settings, and in what is unwatched, do not end the wait: catch_up() looks.
  bool wait(std::chrono::milliseconds timeout, const std::stop_token& stop = {}) const;

  struct Unwatched {
    std::string path;
    std::string reason;  // "there are no inotify watches left: raise fs.inotify.max_user_watches"
  };
  // What every catch_up() gives, changed or not.
  std::vector<Unwatched> unwatched() const;

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace lode::source
