#include "cli/progress_bar.h"

#include <fmt/core.h>

#include <algorithm>
#include <condition_variable>
#include <mutex>

#include "base/terminal.h"
#include "base/wording.h"

namespace lode::cli {
namespace {

using Step = index::Progress::Step;

std::string bar_text(Step step, uint64_t done, uint64_t total) {
  constexpr size_t kWidth = 24;
  const char* name = step == Step::Indexing ? "indexing" : step == Step::Merging ? "merging" : "definitions";
  const uint64_t percent = 100 * std::min(done, total) / std::max<uint64_t>(total, 1);
  const std::string bar(kWidth * percent / 100, '#');
  return fmt::format("{:<11} [{:<{}}] {:>3}% of {}", name, bar, kWidth, percent, byte_size(total));
}

}  // namespace

ProgressBar::ProgressBar(const index::Progress& progress) {
  if (!is_terminal(2)) return;
  thread_ = std::jthread([&progress](const std::stop_token& stop) {
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any never;
    std::string shown;
    while (!stop.stop_requested() || !shown.empty()) {
      never.wait_for(lock, stop, std::chrono::milliseconds(100), [] { return false; });
      const Step step = stop.stop_requested() ? Step::Idle : progress.step.load();
      std::string text = step == Step::Idle ? "" : bar_text(step, progress.done, progress.total);
      // The cursor goes back to the start, so that a message writes over the bar.
      if (text != shown) fmt::print(stderr, "\r{}\x1B[K\r", text.substr(0, terminal_width(2) - 1));
      shown = std::move(text);
    }
  });
}

}  // namespace lode::cli
