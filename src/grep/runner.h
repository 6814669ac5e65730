#pragma once

#include <atomic>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "grep/search.h"
#include "grep/target.h"
#include "grep/worker.h"
#include "source/scan.h"

namespace lode::grep {

// Thrown, if the request is for the first file only, once that is found.
struct Answered {
  std::string path;  // from its tree's root
};

// Shares the files of one search among the workers.
class Runner {
 public:
  Runner(const Request& request, const Sink& sink, const Emit& emit);

  // Their results come in the order given.
  void search(std::span<const Target> targets);

  // For a scan, whose results come in any order. `index` is its worker's. Call end_scan() after the last.
  void search(const Origin& origin, const source::ScannedFile& file, size_t index);
  void end_scan();

  // Any thread may call it.
  void fail(std::string_view message);

  Totals totals() const;

 private:
  template <typename Work>
  void with_worker(size_t index, const Work& work);
  void search(Worker& worker, const Target& target, const source::ScannedFile* scanned);
  bool search_stored(Worker& worker, const Target& target, const std::string& path);
  void read(Worker& worker, const Target& target, const std::string& path,
            const source::ScannedFile* scanned);

  const Request& request_;
  const Sink& sink_;
  Collator collator_;
  std::vector<std::unique_ptr<Worker>> workers_;
  std::atomic<bool> failed_ = false;
};

}  // namespace lode::grep
