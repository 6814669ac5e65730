#include "workspace/refresh.h"

#include <algorithm>
#include <mutex>
#include <span>

#include "base/parallel.h"
#include "workspace/blob_twins.h"

namespace lode::workspace {
namespace {

using index::FileKind;

// For the builder and the list of files together. With readers' buffers and the catalog, that keeps the
// whole under 600 MiB.
constexpr size_t kMemory = 420 << 20;

// Hands out runs of neighbouring files, which share many words. The runs shrink so that workers end together.
class Runs {
 public:
  Runs(std::span<index::Record* const> records, uint64_t bytes, size_t workers)
      : rest_(records), bytes_(bytes), workers_(workers) {}

  std::span<index::Record* const> next() {
    const std::scoped_lock lock(mutex_);
    const uint64_t wanted = std::clamp<uint64_t>(bytes_ / (4 * workers_), 256 << 10, 64 << 20);
    size_t count = 0;
    for (uint64_t taken = 0; count < rest_.size() && taken < wanted; ++count) {
      taken += weight_of(*rest_[count]);
      bytes_ -= weight_of(*rest_[count]);
    }
    const auto run = rest_.first(count);
    rest_ = rest_.subspan(count);
    return run;
  }

  void abandon() {
    const std::scoped_lock lock(mutex_);
    rest_ = {};
  }

  // Opening a file costs as much as indexing about a kilobyte.
  static uint64_t weight_of(const index::Record& record) { return record.stamp.size + 1024; }

 private:
  std::mutex mutex_;
  std::span<index::Record* const> rest_;
  uint64_t bytes_;
  size_t workers_;
};

// A file that was only unsettled, and still is, often has not changed at all.
void drop_repeats(const index::Snapshot& snapshot, index::Changes& changes) {
  index::FileSet kept(snapshot.id_count());
  std::erase_if(changes.put, [&](const index::Record& record) {
    if (record.path.empty()) return true;
    const auto id = record.facts.is_unsettled ? snapshot.find(record.path) : std::nullopt;
    if (!id || snapshot.file(*id) != record.file() || snapshot.stamp(*id) != record.stamp) return false;
    kept.insert(*id);
    return true;
  });
  std::erase_if(changes.erased, [&](index::FileId id) { return kept.contains(id); });
}

}  // namespace

void read_changes(const index::Folder& folder, const index::Snapshot& snapshot, const Layout& layout,
                  const Settings& settings, const TextFilter& filter, index::Progress& progress,
                  index::Changes& changes) {
  std::vector<index::Record*> unread;
  uint64_t bytes = 0;
  uint64_t weight = 0;
  size_t listed = 0;
  BlobTwins twins(snapshot, layout);
  for (index::Record& record : changes.put) {
    listed += sizeof record + record.path.size() + 96;  // with its entry in the builder
    if (record.facts.kind != FileKind::Text || twins.offer(record)) continue;
    unread.push_back(&record);
    bytes += record.stamp.size;
    weight += Runs::weight_of(record);
  }
  if (unread.empty()) return twins.finish();

  const size_t memory = kMemory - std::min(listed, kMemory * 3 / 4);
  const size_t workers = index::Builder::workers_for(weight, memory);
  index::Builder builder(folder, snapshot.segments(), workers, memory, filter ? 0 : bytes);
  Runs runs(unread, weight, workers);
  progress.start(index::Progress::Step::Indexing, bytes);
  run_workers(workers, [&](size_t worker) {
    try {
      Intake intake(layout, settings, filter, builder, worker, progress);
      for (auto run = runs.next(); !run.empty(); run = runs.next()) {
        for (index::Record* record : run) {
          if (!intake.take(*record)) record->path.clear();
        }
      }
    } catch (...) {
      runs.abandon();
      throw;
    }
    builder.finish(worker);
  });
  twins.finish();
  changes.segments = builder.segments();
  drop_repeats(snapshot, changes);
}

}  // namespace lode::workspace
