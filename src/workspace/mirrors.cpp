#include "workspace/mirrors.h"

#include <fmt/core.h>

#include <algorithm>
#include <ctime>

#include "base/hash.h"
#include "source/git_url.h"
#include "source/mirror.h"
#include "source/path.h"

namespace lode::workspace {

using Clock = std::chrono::steady_clock;

std::string Mirrors::path_of(const std::string& name, const ProjectSettings& project) {
  return fmt::format("mirrors/{}-{:08x}.git", name,
                     static_cast<uint32_t>(hash64(source::public_url(project.url))));
}

void Mirrors::fetch_due(const Settings& settings, const std::stop_token& stop) {
  for (const auto now = Clock::now(); fetch_one(settings, now, stop);) {
  }
}

// False if none is due.
bool Mirrors::fetch_one(const Settings& settings, Clock::time_point now, const std::stop_token& stop) {
  std::unique_lock guard(mutex_);
  const auto due = std::ranges::find_if(settings.projects, [&](const auto& named) {
    if (named.second.url.empty()) return false;
    const State& state = states_[named.first];
    const std::chrono::seconds interval(settings.fetch_every);
    return !state.is_busy && (state.is_asked_for || state.project != named.second ||
                              (interval.count() > 0 && now >= state.tried + interval));
  });
  if (due == settings.projects.end() || !folder_.is_stored()) return false;
  const auto& [name, project] = *due;
  State& state = states_[name];
  state.project = project;
  state.is_asked_for = false;
  state.is_busy = true;
  guard.unlock();

  std::string problem;
  try {
    folder_.create_folder();
    source::mirror(
        project.url, source::join(folder_.path(), path_of(name, project)),
        {after(std::chrono::seconds(settings.fetch_timeout)), project.branches, project.submodules}, stop);
  } catch (const std::exception& error) {
    problem = error.what();
  }

  guard.lock();
  state.is_busy = false;
  state.tried = Clock::now();
  if (stop.stop_requested()) return false;
  if (problem.empty()) state.status.fetched = std::time(nullptr);
  if (std::exchange(state.status.problem, problem) != problem && !problem.empty())
    notify_(fmt::format("project {}: {}", name, problem));
  return true;
}

void Mirrors::ask_for(const std::string& name) {
  const std::scoped_lock guard(mutex_);
  states_[name].is_asked_for = true;
  ++requests_;
  asked_.notify_all();
}

void Mirrors::wait(std::chrono::milliseconds timeout, const std::stop_token& stop) {
  std::unique_lock guard(mutex_);
  asked_.wait_for(guard, stop, timeout, [this, before = requests_] { return requests_ != before; });
}

Mirrors::Status Mirrors::status(const std::string& name) const {
  const std::scoped_lock guard(mutex_);
  const auto found = states_.find(name);
  return found != states_.end() ? found->second.status : Status();
}

}  // namespace lode::workspace
