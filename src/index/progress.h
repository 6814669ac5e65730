#pragma once

#include <atomic>
#include <cstdint>

#include "base/error.h"

namespace lode::index {

// How far a writer has got. Any thread may look, or ask it to stop.
struct Progress {
  enum class Step : uint8_t { Idle, Indexing, Merging, Tagging };

  std::atomic<Step> step = Step::Idle;
  std::atomic<uint64_t> done = 0;  // in bytes of text
  std::atomic<uint64_t> total = 0;
  std::atomic<bool> cancelled = false;

  void start(Step next, uint64_t bytes) {
    done = 0;
    total = bytes;
    step = next;
  }

  // Throws Cancelled.
  void advance(uint64_t bytes) {
    if (cancelled) throw Cancelled();
    done += bytes;
  }
};

}  // namespace lode::index
