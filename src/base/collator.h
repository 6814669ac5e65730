#pragma once

#include <atomic>
#include <condition_variable>
#include <functional>
#include <map>
#include <mutex>
#include <string>
#include <string_view>

namespace lode {

// Takes the output in order, from one thread at a time. It may throw to end the work.
using Emit = std::function<void(std::string_view bytes)>;

// Puts the output of several threads in the order of their turns, holding a bounded amount of it.
class Collator {
 public:
  // The first `skipped` bytes are dropped.
  Collator(Emit emit, size_t skipped) : emit_(std::move(emit)), skipped_(skipped) {}

  // The first of `count` turns in a row. Each must be finished, unless the collator is stopped.
  size_t take_turns(size_t count) { return next_turn_.fetch_add(count); }

  // These leave `text` empty. The first waits for all earlier turns; the second seldom has to.
  void write(size_t turn, std::string& text);
  void finish(size_t turn, std::string& text);

  // From now on nobody waits, and output is dropped. An exception from `emit` does this too.
  void stop();
  bool stopped() const { return stopped_.load(std::memory_order_relaxed); }

 private:
  void emit(std::string& text);

  Emit emit_;
  size_t skipped_;
  std::atomic<size_t> next_turn_ = 0;
  std::atomic<bool> stopped_ = false;

  std::mutex mutex_;
  std::condition_variable moved_;
  size_t current_ = 0;                   // only the thread that has this turn emits
  std::map<size_t, std::string> early_;  // turns that finished before it
  size_t early_size_ = 0;
};

}  // namespace lode
