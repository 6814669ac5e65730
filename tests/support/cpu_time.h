#pragma once

#include <ctime>
#include <functional>

namespace lode::testing {

// In seconds, over all threads. Unlike the time that passes, it hardly depends on what else is running.
inline double cpu_time_of(const std::function<void()>& work) {
  const std::clock_t start = std::clock();
  work();
  return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

}  // namespace lode::testing
