// What walk(), scan() and the watcher share: a listed folder, and a way through a tree on many threads.
#pragma once

#include <dirent.h>

#include <condition_variable>
#include <deque>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

#include "base/file.h"
#include "base/parallel.h"
#include "source/ignores.h"

namespace lode::source {

struct Child {
  const char* text;  // ends in NUL
  uint16_t size;
  uint8_t type;  // as for readdir(3); DT_UNKNOWN if it cannot be examined

  std::string_view name() const { return {text, size}; }
  bool is_folder() const { return type == DT_DIR; }
};

// The entries of a folder.
struct Listing {
  // Reads all of them. Throws SystemError.
  static Listing of(int fd, std::string_view path);
  // Looks up just these, and drops those that do not exist.
  static Listing of(int fd, const std::vector<std::string_view>& names);

  // Borrows what encode() gave.
  static Listing decode(std::string_view bytes);
  std::string encode() const;

  // In byte order, in which a folder's name ends in '/'.
  void sort();

  std::unique_ptr<char[]> names;
  std::vector<Child> children;
  Markers markers;
};

// Throws SystemError.
Descriptor open_folder(int parent, const char* name, bool follow_link = false);

// The real path of `folder`, with a last '/'.
std::string folder_path(const std::string& folder);

// Is told of what a walk meets, by absolute path, from any thread.
class WalkObserver {
 public:
  // A folder at or below a path that was asked for, before it is listed.
  virtual void on_folder(int fd, std::string_view path) = 0;
  // A file with more than one name.
  virtual void on_linked_file(int folder, std::string_view path) = 0;

 protected:
  ~WalkObserver() = default;
};

// Goes where walk() does.
void observe_walk(const std::string& root, const std::vector<std::string>& paths, const WalkRules& rules,
                  WalkObserver& observer);

// Calls `step(node, child, worker)` for each of `node->children()`; if that returns a node, its children
// follow. Each worker goes depth first, so few folders are open at once, and takes a folder or up to `batch`
// files at a time. One with nothing left takes half of the shallowest span of another.
template <typename Node, typename Step>
void traverse(std::shared_ptr<Node> top, size_t workers, size_t batch, const Step& step) {
  struct Span {
    std::shared_ptr<Node> node;
    size_t begin = 0, end = 0;
  };
  std::mutex mutex;
  std::condition_variable changed;
  std::vector<std::deque<Span>> stacks(workers);
  size_t busy = 0;
  bool failed = false;

  const auto push = [&](size_t worker, std::shared_ptr<Node> node) {
    const size_t size = node ? node->children().size() : 0;
    if (size > 0) stacks[worker].push_back({std::move(node), 0, size});
  };
  const auto steal = [&](std::deque<Span>& own) {
    for (std::deque<Span>& other : stacks) {
      if (other.empty()) continue;
      Span& span = other.front();
      own.push_back({span.node, (span.begin + span.end) / 2, span.end});
      span.end = own.back().begin;
      if (span.begin == span.end) other.pop_front();
      return true;
    }
    return false;
  };
  const auto take = [&](std::deque<Span>& own) {
    Span& span = own.back();
    Span taken{span.node, span.begin, span.begin + 1};
    while (taken.end < std::min(span.end, span.begin + batch) &&
           !span.node->children()[taken.end - 1].is_folder())
      ++taken.end;
    span.begin = taken.end;
    if (span.begin == span.end) own.pop_back();
    return taken;
  };

  push(0, std::move(top));
  run_workers(workers, [&](size_t worker) {
    std::deque<Span>& own = stacks[worker];
    std::unique_lock lock(mutex);
    for (;;) {
      changed.wait(lock, [&] { return failed || !own.empty() || steal(own) || busy == 0; });
      if (failed || own.empty()) return;
      Span span = take(own);
      ++busy;
      lock.unlock();
      std::shared_ptr<Node> below;
      try {
        for (; span.begin < span.end; ++span.begin) below = step(span.node, span.begin, worker);
      } catch (...) {
        lock.lock();
        failed = true;
        changed.notify_all();
        throw;
      }
      span.node = nullptr;  // may close the folder, so not under the lock
      lock.lock();
      --busy;
      push(worker, std::move(below));
      changed.notify_all();
    }
  });
}

}  // namespace lode::source
