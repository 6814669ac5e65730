#include "workspace/refresh.h"

#include <algorithm>
#include <mutex>
#include <numeric>
#include <ranges>
#include <span>

#include "base/parallel.h"
#include "base/zeroed.h"
#include "workspace/blob_twins.h"

namespace lode::workspace {
namespace {

// Hands out runs of neighbouring batches, whose files share many words. The runs shrink so that workers end
// together.
class Runs {
 public:
  Runs(std::span<const uint64_t> weights, uint64_t total, size_t workers)
      : weights_(weights), left_(total), workers_(workers) {}

  auto next() {
    const std::scoped_lock lock(mutex_);
    const uint64_t wanted = std::clamp<uint64_t>(left_ / (4 * workers_), 1, 64 << 20);
    const size_t begin = next_;
    for (const uint64_t had = left_; next_ < weights_.size() && had - left_ < wanted; ++next_)
      left_ -= weights_[next_];
    return std::views::iota(begin, next_);
  }

  void abandon() {
    const std::scoped_lock lock(mutex_);
    next_ = weights_.size();
  }

 private:
  std::mutex mutex_;
  std::span<const uint64_t> weights_;
  size_t next_ = 0;
  uint64_t left_;
  size_t workers_;
};

// The builder's share. With the list of files, readers' buffers and the catalog, the whole is under 600 MiB.
size_t builder_memory(const index::Records& records) {
  constexpr size_t kWithList = 455 << 20;
  const size_t listed = records.memory() + records.size() * index::Builder::kMemoryPerContent;
  if (listed > 16 << 20) return_free_memory();  // what the sweep has freed
  return std::clamp<size_t>(kWithList - std::min(listed, kWithList), 100 << 20, 400 << 20);
}

// A file that was only unsettled, and still is, often has not changed at all.
void drop_repeats(const index::Snapshot& snapshot, index::Changes& changes) {
  index::FileSet kept(snapshot.id_count());
  changes.put.edit([&](const index::Record& record) {
    const auto id = record.facts.is_unsettled ? snapshot.find(record.path) : std::nullopt;
    if (!id || snapshot.file(*id) != record.file() || snapshot.stamp(*id) != record.stamp) return true;
    kept.insert(*id);
    return false;
  });
  std::erase_if(changes.erased, [&](index::FileId id) { return kept.contains(id); });
}

}  // namespace

void read_changes(const index::Folder& folder, const index::Snapshot& snapshot, const Layout& layout,
                  const Settings& settings, const TextFilter& filter, index::Progress& progress,
                  index::Changes& changes) {
  BlobTwins twins(snapshot, layout);
  std::vector<uint64_t> weights(changes.put.batch_count());
  uint64_t bytes = 0;
  for (size_t batch = 0; batch < weights.size(); ++batch) {
    changes.put.edit_batch(batch, [&](index::Record& record) {
      record.is_unread = record.is_unread && !twins.offer(record);
      if (record.is_unread) bytes += record.stamp.size, weights[batch] += weight_of(record);
      return true;
    });
  }

  if (const uint64_t weight = std::reduce(weights.begin(), weights.end()); weight > 0) {
    const size_t memory = builder_memory(changes.put);
    const size_t workers = index::Builder::workers_for(weight, memory);
    index::Builder builder(folder, snapshot.segments(), workers, memory, filter ? 0 : bytes);
    Runs runs(weights, weight, workers);
    progress.start(index::Progress::Step::Indexing, bytes);
    run_workers(workers, [&](size_t worker) {
      try {
        Intake intake(layout, settings, filter, builder, worker, progress);
        const auto take = [&](index::Record& record) { return !record.is_unread || intake.take(record); };
        for (auto run = runs.next(); !run.empty(); run = runs.next()) {
          for (const size_t batch : run) changes.put.edit_batch(batch, take);
        }
      } catch (...) {
        runs.abandon();
        throw;
      }
      builder.finish(worker);
    });
    changes.segments = builder.segments();
  }
  twins.finish(changes.put);
  drop_repeats(snapshot, changes);
}

}  // namespace lode::workspace
