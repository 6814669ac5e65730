#pragma once

#include <cstdint>
#include <string>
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

// "12.3 MiB"
std::string size_text(uint64_t bytes);

// "1,234 files", "1 file"
std::string count_text(uint64_t count, std::string_view noun);

}  // namespace lode::cli
