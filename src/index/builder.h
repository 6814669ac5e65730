#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <mutex>
#include <string_view>
#include <vector>

#include "index/file.h"
#include "index/folder.h"
#include "index/segment.h"

namespace lode::index {

// Larger files of LLVM IR are indexed as text alone.
inline constexpr size_t kMaxIrSize = 128 << 20;

// A file's text on its way into the index.
struct Input {
  std::string_view path;
  const text::Language* language;
  std::string_view text;                   // its first whole lines, or all of them
  std::function<std::string_view()> more;  // if set, gives the next lines each time, then nothing
};

// Stores texts in new segments, on several threads, unless an equal one is stored already.
class Builder {
 public:
  // A segment ends at either. It is rewritten whole to drop its dead contents, and its tables are held in
  // memory until it ends.
  static constexpr uint64_t kSegmentText = 768 << 20;
  static constexpr uint32_t kSegmentContents = 128 << 10;
  // Beside its `memory`, to know each content again.
  static constexpr size_t kMemoryPerContent = 48;

  // `workers` is at most core_count(). Together they take about `memory` bytes. The contents of `known` are
  // shared rather than stored again.
  Builder(const Folder& folder, Segments known, size_t workers, size_t memory, uint64_t expected_text);
  ~Builder();

  // How many workers `bytes` of text repay, when `memory` is shared among them.
  static size_t workers_for(uint64_t bytes, size_t memory);

  // A worker makes one call at a time. What `input.more` throws passes through, and costs only that input.
  ContentRef add(size_t worker, const Input& input);

  // Each worker calls this last.
  void finish(size_t worker);

  const Segments& segments() const { return finished_; }

 private:
  struct Worker;
  class Added;

  ContentRef add_whole(Worker& worker, const Input& input);
  ContentRef add_in_chunks(Worker& worker, const Input& input);
  ContentRef next_content(Worker& worker);

  const Folder& folder_;
  size_t memory_;           // for each worker
  uint64_t expected_text_;  // likewise
  std::vector<Worker> workers_;
  const Segments known_;

  std::mutex mutex_;
  std::unique_ptr<Added> added_;
  Segments finished_;
};

}  // namespace lode::index
