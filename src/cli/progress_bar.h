#pragma once

#include <thread>

#include "index/progress.h"

namespace lode::cli {

// While it lives, shows any long step of a writer's on standard error, if that is a terminal.
class ProgressBar {
 public:
  explicit ProgressBar(const index::Progress& progress);

  // Wipes the bar, and shows no more.
  void finish() { thread_ = {}; }

 private:
  std::jthread thread_;
};

}  // namespace lode::cli
