#include "grep/runner.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>

#include "base/error.h"
#include "base/parallel.h"
#include "source/path.h"
#include "workspace/locator.h"

namespace lode::grep {
namespace {

using Kind = Target::Kind;

// Work is counted in blocks, each of which takes about 3 µs.
constexpr size_t kThreadWork = 24;  // repays a thread
constexpr size_t kBatchWork = 96;   // repays a write

size_t work_of(const Target& target) {
  if (target.kind == Kind::Unmatched) return 1;
  if (target.kind != Kind::Stored) return target.kind == Kind::Found ? 4 : kThreadWork;
  const auto [begin, end] = target.document.blocks;
  return 1 + (target.origin->candidates ? target.origin->candidates->count(target.document) : end - begin);
}

void prefetch(const Target& target) {
  if (target.kind != Kind::Stored || !target.origin->candidates) return;
  query::prefetch_next(target.document, (*target.origin->candidates)[target.document.segment_number]);
}

bool is_same_file(int fd, int other) {
  struct stat one, two;
  return fstat(fd, &one) == 0 && fstat(other, &two) == 0 && one.st_ino == two.st_ino &&
         one.st_dev == two.st_dev;
}

Binary binary_rule(const Request& request, Kind kind) {
  if (request.text) return Binary::Ignore;
  if (kind == Kind::Named) return Binary::Notice;
  return kind > Kind::Named || request.binary ? Binary::Split : Binary::Skip;
}

}  // namespace

Runner::Runner(const Request& request, const Sink& sink, const Emit& emit)
    : request_(request),
      sink_(sink),
      collator_(emit, sink.needs().separator.size()),
      workers_(core_count()) {}

void Runner::fail(std::string_view message) {
  failed_ = true;
  if (request_.on_error) request_.on_error(message);
}

Totals Runner::totals() const {
  Totals totals{.failed = failed_};
  for (const std::unique_ptr<Worker>& worker : workers_) {
    if (!worker) continue;
    totals.found_files = true;
    totals.matched_files += worker->matched_files;
    totals.unmatched_files += worker->unmatched_files;
  }
  return totals;
}

template <typename Work>
void Runner::with_worker(size_t index, const Work& work) {
  std::unique_ptr<Worker>& worker = workers_[index];
  try {
    if (request_.stop.stop_requested()) throw Cancelled();
    if (!worker) worker = std::make_unique<Worker>(request_.regex, request_.lines, sink_, collator_);
    work(*worker);
  } catch (...) {
    collator_.stop();
    throw;
  }
}

void Runner::search(std::span<const Target> targets) {
  std::vector<size_t> work_before{0};
  work_before.reserve(targets.size() + 1);
  for (const Target& target : targets) work_before.push_back(work_before.back() + work_of(target));
  const size_t batch_work = std::clamp<size_t>(work_before.back() / (8 * core_count()), 1, kBatchWork);
  std::vector<size_t> starts{0};
  for (size_t i = 1; i <= targets.size(); ++i) {
    if (i == targets.size() || work_before[i] - work_before[starts.back()] >= batch_work) starts.push_back(i);
  }

  const size_t batches = starts.size() - 1;
  const size_t first_turn = collator_.take_turns(batches);
  const size_t batches_per_thread = batches * kThreadWork / (work_before.back() + 1) + 1;
  parallel_for(batches, batches_per_thread, [&](size_t batch, size_t index) {
    with_worker(index, [&](Worker& worker) {
      worker.start_turn(first_turn + batch);
      for (size_t i = starts[batch]; i < starts[batch + 1]; ++i) {
        if (i + 1 < starts[batch + 1]) prefetch(targets[i + 1]);
        search(worker, targets[i], nullptr);
      }
      worker.finish_turn();
    });
  });
}

void Runner::search(const Origin& origin, const source::ScannedFile& file, size_t index) {
  with_worker(index, [&](Worker& worker) {
    search(worker, {&origin, file.path, Kind::Found}, &file);
    worker.finish_turn_if_due();
  });
}

void Runner::end_scan() {
  for (const std::unique_ptr<Worker>& worker : workers_) {
    if (worker) worker->finish_turn();
  }
}

void Runner::search(Worker& worker, const Target& target, const source::ScannedFile* scanned) {
  const std::string path = source::join(target.origin->path, target.path);
  if (request_.regex == nullptr || target.kind == Kind::Unmatched) {
    worker.pass(path);
  } else if (target.kind != Kind::Stored || !search_stored(worker, target, path)) {
    read(worker, target, path, scanned);
  }
  if (request_.first_file_only && (request_.regex == nullptr || worker.matched_files > 0))
    throw Answered{source::join(target.origin->from_root, target.path)};
}

// Returns false if the index is damaged, and the file can be read instead.
bool Runner::search_stored(Worker& worker, const Target& target, const std::string& path) {
  const Origin& origin = *target.origin;
  try {
    worker.search(path, target.document,
                  origin.candidates ? &(*origin.candidates)[target.document.segment_number] : nullptr);
    return true;
  } catch (const CorruptData&) {
    if (!origin.workspace || !worker.take_back_file()) throw;
    origin.damaged = true;
    return false;
  }
}

void Runner::read(Worker& worker, const Target& target, const std::string& path,
                  const source::ScannedFile* scanned) {
  const bool is_named = target.kind >= Kind::Named;
  std::string_view encoding;
  if (request_.locator != nullptr && !request_.locator->settings().encodings.empty())
    encoding = request_.locator->settings().encoding_of(source::join(target.origin->from_root, target.path));
  try {
    const Descriptor file = scanned != nullptr ? scanned->open()
                            : target.kind == Kind::Input
                                ? Descriptor(dup(STDIN_FILENO))
                                : open_file(path, O_RDONLY | O_NOCTTY | (is_named ? 0 : O_NONBLOCK));
    if (is_named || request_.output < 0 || !is_same_file(file.get(), request_.output))
      worker.search(path, file.get(), encoding, binary_rule(request_, target.kind));
  } catch (const SystemError& error) {
    if (collator_.stopped()) throw;  // it is the output that failed
    if (is_named || error.code() != ENOENT) fail(SystemError(path, error.code()).what());
  }
}

}  // namespace lode::grep
