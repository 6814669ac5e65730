#include "source/stamp.h"

#include <chrono>

namespace lode::source {

// A file system stamps a change with a clock that ticks: every few milliseconds, or, where stamps are whole
// seconds, every second or two. Until that clock has moved on, another change may get the same stamp.
bool is_unsettled(const Stamp& stamp, int64_t read_at) {
  using namespace std::chrono_literals;
  const std::chrono::nanoseconds changed(stamp.changed);
  return std::chrono::nanoseconds(read_at) < changed + (changed % 1s == 0s ? 2020ms : 20ms);
}

int64_t time_now() {
  return std::chrono::nanoseconds(std::chrono::system_clock::now().time_since_epoch()).count();
}

}  // namespace lode::source
