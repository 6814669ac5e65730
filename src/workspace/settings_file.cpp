#include "workspace/settings_file.h"

#include <fmt/core.h>

#include <cstdlib>

namespace lode::workspace {
namespace {

// A file that is still being written may lack an allow list, and yet be well formed.
constexpr int64_t kQuietTime = 200'000'000;  // ns

}  // namespace

std::shared_ptr<const Settings> SettingsFile::current() const {
  const std::scoped_lock guard(mutex_);
  return current_;
}

std::shared_ptr<const Settings> SettingsFile::reload() {
  const std::scoped_lock guard(mutex_);
  const std::string path = current_->path;
  struct stat status{};
  if (path.empty() || ::stat(path.c_str(), &status) != 0 || !S_ISREG(status.st_mode)) return current_;
  const source::Stamp stamp = source::stamp_of(status);
  if (stamp == seen_ || std::abs(source::time_now() - stamp.changed) < kQuietTime) return current_;
  try {
    auto settings = std::make_shared<Settings>(load_settings(path));
    if (settings->stamp != stamp) return current_;
    if (current_->access && !settings->access)
      throw Error(fmt::format("{}: [access] is gone, and turning it off takes a restart", path));
    current_ = std::move(settings);
    problem_.clear();
    notify_(fmt::format("read the settings in {} again", path));
  } catch (const Error& error) {
    problem_ = error.what();
    notify_(fmt::format("{}; keeping the settings as they were", problem_));
  }
  seen_ = stamp;
  return current_;
}

std::string SettingsFile::problem() const {
  const std::scoped_lock guard(mutex_);
  return problem_;
}

}  // namespace lode::workspace
