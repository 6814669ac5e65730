#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>

#include "workspace/settings.h"

namespace lode::workspace {

// Tells the user something, from any thread: that an index is being built or repaired, say.
using Notify = std::function<void(std::string_view message)>;

// Settings that follow their file. Threads may share one.
class SettingsFile {
 public:
  SettingsFile(std::shared_ptr<const Settings> settings, Notify notify)
      : notify_(std::move(notify)), current_(std::move(settings)), seen_(current_->stamp) {}

  std::shared_ptr<const Settings> current() const;

  // The same, after reading the file again if it has changed. One with a mistake changes nothing.
  std::shared_ptr<const Settings> reload();

  // That mistake, or "".
  std::string problem() const;

 private:
  const Notify notify_;
  mutable std::mutex mutex_;
  std::shared_ptr<const Settings> current_;
  source::Stamp seen_;
  std::string problem_;
};

}  // namespace lode::workspace
