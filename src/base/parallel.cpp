#include "base/parallel.h"

#include <sched.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <exception>
#include <mutex>
#include <thread>
#include <vector>

namespace lode {

size_t core_count() {
  // Unlike hardware_concurrency(), the affinity mask honours taskset and containers' CPU sets.
  static const size_t count = [] {
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : CPU_SETSIZE;
  }();
  return count;
}

void run_workers(size_t count, const std::function<void(size_t worker)>& work) {
  std::mutex mutex;
  std::exception_ptr failure;
  const auto guarded = [&](size_t worker) {
    try {
      work(worker);
    } catch (...) {
      const std::scoped_lock lock(mutex);
      if (!failure) failure = std::current_exception();
    }
  };
  {
    std::vector<std::jthread> threads;
    for (size_t worker = 1; worker < count; ++worker) threads.emplace_back(guarded, worker);
    guarded(0);
  }
  if (failure) std::rethrow_exception(failure);
}

void parallel_for(size_t count, size_t items_per_thread,
                  const std::function<void(size_t item, size_t worker)>& work) {
  std::atomic<size_t> next = 0;
  run_workers(std::clamp<size_t>(count / items_per_thread, 1, core_count()), [&](size_t worker) {
    try {
      for (size_t item = next++; item < count; item = next++) work(item, worker);
    } catch (...) {
      next = count;
      throw;
    }
  });
}

void parallel_if_slow(size_t count, const std::function<void(size_t item, size_t worker)>& work) {
  const auto patience = std::chrono::steady_clock::now() + std::chrono::microseconds(150);
  size_t done = 0;
  while (done < count && std::chrono::steady_clock::now() < patience) work(done++, 0);
  if (done < count)
    parallel_for(count - done, 1, [&](size_t item, size_t worker) { work(done + item, worker); });
}

}  // namespace lode
