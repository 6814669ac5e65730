#include "grep/search.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <iterator>

#include "base/error.h"
#include "base/parallel.h"
#include "grep/worker.h"
#include "source/path.h"
#include "source/work_tree.h"

namespace lode::grep {
namespace {

constexpr std::string_view kInputName = "<stdin>";

// A file whose turn is fixed before it is searched.
struct Target {
  enum class Kind : uint8_t { Found, Named, Stream, Input };

  std::string path;
  Kind kind = Kind::Found;
  int64_t time = 0;  // if the order is by one
};

// Ends a search that has its answer.
struct Answered {};

bool precedes(std::string_view path, std::string_view other) {
  const auto rank = [](char byte) { return byte == '/' ? 0 : static_cast<uint8_t>(byte); };
  return std::ranges::lexicographical_compare(path, other, {}, rank, rank);
}

int64_t time_of(const std::string& path, Order order) {
  struct statx status{};
  statx(AT_FDCWD, path.c_str(), 0, STATX_MTIME | STATX_ATIME | STATX_BTIME, &status);
  const statx_timestamp time = order == Order::Modified   ? status.stx_mtime
                               : order == Order::Accessed ? status.stx_atime
                                                          : status.stx_btime;
  constexpr int64_t kBillion = 1'000'000'000;
  return std::clamp<int64_t>(time.tv_sec, -9 * kBillion, 9 * kBillion) * kBillion + time.tv_nsec;
}

// How globs see the folder: from the current one.
std::string glob_prefix(std::string_view folder) {
  if (folder.starts_with('/')) {
    const std::string here = source::real_path(".");
    if (source::is_within(folder, here)) folder.remove_prefix(here.size());
  }
  while (folder.starts_with("./") || folder.starts_with('/') || folder == ".") folder.remove_prefix(1);
  return std::string(folder);
}

class Search {
 public:
  Search(const Request& request, const Sink& sink, const Emit& emit)
      : request_(request),
        sink_(sink),
        collator_(emit, sink.needs().separator.size()),
        workers_(core_count()) {}

  Totals run() {
    try {
      for (const std::string& path : request_.paths) add(path);
      if (request_.order > Order::Path) sort_by_time();
      search_targets();
    } catch (const Answered&) {  // NOLINT(bugprone-empty-catch)
    }
    Totals totals{.found_files = found_files_, .failed = failed_};
    for (const std::unique_ptr<Worker>& worker : workers_) {
      if (!worker) continue;
      totals.matched_files += worker->matched_files;
      totals.unmatched_files += worker->unmatched_files;
    }
    return totals;
  }

 private:
  void fail(std::string_view message) {
    failed_ = true;
    if (request_.on_error) request_.on_error(message);
  }

  void add(const std::string& path) {
    struct stat status{};
    if (path == "-") {
      targets_.push_back({std::string(kInputName), Target::Kind::Input});
    } else if (!path.empty() && stat(path.c_str(), &status) != 0) {
      fail(SystemError(path).what());
    } else if (path.empty() || S_ISDIR(status.st_mode)) {
      add_folder(path);
    } else {
      targets_.push_back({path, S_ISREG(status.st_mode) ? Target::Kind::Named : Target::Kind::Stream});
    }
  }

  void add_folder(const std::string& folder) {
    if (request_.order == Order::Any) {
      search_targets();
      scan(folder, [&](const std::string& path, const source::ScannedFile& file, size_t index) {
        with_worker(index, [&](Worker& worker) {
          search_file(worker, path, Target::Kind::Found, [&] { return file.open(); });
          worker.finish_turn_if_due();
        });
      });
      for (const std::unique_ptr<Worker>& worker : workers_) {
        if (worker) worker->finish_turn();
      }
      return;
    }
    std::vector<std::vector<Target>> found(core_count());
    scan(folder, [&](const std::string& path, const source::ScannedFile&, size_t index) {
      found[index].push_back({path});
    });
    const size_t start = targets_.size();
    for (std::vector<Target>& part : found) std::ranges::move(part, std::back_inserter(targets_));
    std::ranges::sort(std::span(targets_).subspan(start), precedes, &Target::path);
  }

  template <typename Visit>
  void scan(const std::string& folder, const Visit& visit) {
    source::ScanOptions options{.rules = {.no_ignore = request_.no_ignore},
                                .follow_links = request_.follow_links,
                                .version_control = request_.version_control,
                                .max_depth = request_.max_depth};
    options.on_error = [&](std::string_view path, std::string_view reason) {
      fail(fmt::format("{}: {}", source::join(folder, path), reason));
    };
    if (!request_.filter.empty()) {
      options.choose = [&, prefix = glob_prefix(folder)](std::string_view path, bool is_folder) {
        return request_.filter.choose(source::join(prefix, path), is_folder);
      };
    }
    const std::string start = folder.empty() ? "." : folder;
    if (access(start.c_str(), R_OK) != 0) return fail(SystemError(start).what());
    source::scan(start, options, [&](const source::ScannedFile& file, size_t index) {
      visit(source::join(folder, file.path), file, index);
    });
  }

  void sort_by_time() {
    parallel_for(targets_.size(), 100,
                 [&](size_t i, size_t) { targets_[i].time = time_of(targets_[i].path, request_.order); });
    std::ranges::stable_sort(targets_, {}, &Target::time);
  }

  void search_targets() {
    constexpr size_t kBatch = 16;
    const size_t size = std::clamp<size_t>(targets_.size() / (8 * core_count()), 1, kBatch);
    const size_t batches = (targets_.size() + size - 1) / size;
    const size_t first_turn = collator_.take_turns(batches);
    parallel_for(batches, 1, [&](size_t batch, size_t index) {
      with_worker(index, [&](Worker& worker) {
        worker.start_turn(first_turn + batch);
        for (size_t i = batch * size; i < std::min((batch + 1) * size, targets_.size()); ++i) {
          const Target& target = targets_[i];
          search_file(worker, target.path, target.kind, [&] {
            return target.kind == Target::Kind::Input ? Descriptor(dup(STDIN_FILENO))
                                                      : open_file(target.path, O_RDONLY | O_NOCTTY);
          });
        }
        worker.finish_turn();
      });
    });
    targets_.clear();
  }

  template <typename Work>
  void with_worker(size_t index, const Work& work) {
    std::unique_ptr<Worker>& worker = workers_[index];
    try {
      if (!worker) worker = std::make_unique<Worker>(request_.regex, request_.lines, sink_, collator_);
      work(*worker);
    } catch (...) {
      collator_.stop();
      throw;
    }
  }

  Binary binary_rule(Target::Kind kind) const {
    if (request_.text) return Binary::Ignore;
    if (kind == Target::Kind::Named) return Binary::Notice;
    return kind == Target::Kind::Found && !request_.binary ? Binary::Skip : Binary::Split;
  }

  template <typename Open>
  void search_file(Worker& worker, const std::string& path, Target::Kind kind, const Open& open) {
    if (!found_files_.load(std::memory_order_relaxed)) found_files_ = true;
    try {
      if (request_.regex == nullptr) {
        worker.pass(path);
      } else {
        worker.search(path, open().get(), binary_rule(kind),
                      kind == Target::Kind::Found ? request_.output : -1);
      }
    } catch (const SystemError& error) {
      if (collator_.stopped()) throw;  // it is the output that failed
      if (kind != Target::Kind::Found || error.code() != ENOENT) fail(SystemError(path, error.code()).what());
    }
    if (request_.first_file_only && (request_.regex == nullptr || worker.matched_files > 0)) throw Answered();
  }

  const Request& request_;
  const Sink& sink_;
  Collator collator_;
  std::vector<std::unique_ptr<Worker>> workers_;
  std::vector<Target> targets_;  // not yet searched
  std::atomic<bool> found_files_ = false;
  std::atomic<bool> failed_ = false;
};

}  // namespace

Totals search(const Request& request, const Sink& sink, const Emit& emit) {
  const Totals totals = Search(request, sink, emit).run();
  std::string last;
  sink.finish(last);
  if (!last.empty()) emit(last);
  return totals;
}

}  // namespace lode::grep
