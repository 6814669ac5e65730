#pragma once

#include <cstddef>
#include <functional>

namespace lode {

// How many threads this process can run at once.
size_t core_count();

// Calls `work(worker)` for each worker below `count`, all at once; worker 0 is the calling thread.
// Waits for all of them, then rethrows the first exception.
void run_workers(size_t count, const std::function<void(size_t worker)>& work);

// Calls `work(item, worker)` for each item below `count`, with worker < core_count(). Items start in
// order, and none starts after an exception. A thread costs about 50 µs: `items_per_thread` says how many
// items repay one.
void parallel_for(size_t count, size_t items_per_thread,
                  const std::function<void(size_t item, size_t worker)>& work);

// The same for items whose cost is not known: other threads join once the work has proved slow.
void parallel_if_slow(size_t count, const std::function<void(size_t item, size_t worker)>& work);

}  // namespace lode
