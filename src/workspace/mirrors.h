#pragma once

#include <chrono>
#include <condition_variable>
#include <map>
#include <mutex>
#include <stop_token>
#include <string>

#include "index/folder.h"
#include "workspace/settings_file.h"

namespace lode::workspace {

// Keeps copies, in an index's folder, of the repositories that the settings name by URL. Threads may share
// one.
class Mirrors {
 public:
  // So many may fetch at once, so that a remote that hangs does not hold up the rest.
  static constexpr size_t kFetchers = 4;

  struct Status {
    int64_t fetched = 0;  // seconds since 1970, or 0
    std::string problem;  // with the last attempt. It holds no credentials
  };

  Mirrors(const index::Folder& folder, Notify notify) : folder_(folder), notify_(std::move(notify)) {}

  // From the index's folder. A project that is given another URL starts afresh.
  static std::string path_of(const std::string& name, const ProjectSettings& project);

  // Fetches each project that is due, and that no other thread is fetching.
  void fetch_due(const Settings& settings, const std::stop_token& stop = {});

  // Makes a project due.
  void ask_for(const std::string& name);
  // Returns when that is called, or after the timeout.
  void wait(std::chrono::milliseconds timeout, const std::stop_token& stop);

  Status status(const std::string& name) const;

 private:
  struct State {
    Status status;
    ProjectSettings project;  // at the last attempt
    std::chrono::steady_clock::time_point tried;
    bool is_asked_for = false;
    bool is_busy = false;
  };

  bool fetch_one(const Settings& settings, std::chrono::steady_clock::time_point now,
                 const std::stop_token& stop);

  const index::Folder& folder_;
  const Notify notify_;
  mutable std::mutex mutex_;
  std::condition_variable_any asked_;
  uint64_t requests_ = 0;
  std::map<std::string, State> states_;
};

}  // namespace lode::workspace
