#include "grep/search.h"

#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <mutex>
#include <unordered_set>

#include "base/error.h"
#include "grep/order.h"
#include "grep/printer.h"
#include "grep/runner.h"
#include "grep/stored.h"
#include "source/path.h"
#include "source/work_tree.h"
#include "workspace/locator.h"
#include "workspace/relay.h"
#include "workspace/summary.h"

namespace lode::grep {
namespace {

using index::Snapshot;
using Kind = Target::Kind;
using source::Choice;
using Wanted = std::function<bool(std::string_view path, bool is_folder)>;

std::string from_current_folder(std::string_view folder) {
  if (folder.starts_with('/')) {
    const std::string here = source::real_path(".");
    if (source::is_within(folder, here)) folder.remove_prefix(here.size());
  }
  while (folder.starts_with("./") || folder.starts_with('/') || folder == ".") folder.remove_prefix(1);
  return std::string(folder);
}

// Keeps a scan to `paths`, what is below them, and the folders on the way.
Wanted only(const std::vector<std::string>& paths) {
  std::unordered_set<std::string_view> ends(paths.begin(), paths.end()), ways;
  for (std::string_view path : paths) {
    while (!path.empty() && ways.insert(path).second) path = source::parent_of(path);
  }
  return [ends = std::move(ends), ways = std::move(ways)](std::string_view path, bool /*is_folder*/) {
    if (ways.contains(path)) return true;
    while (!path.empty() && !ways.contains(path)) path = source::parent_of(path);
    return ends.contains(path);
  };
}

// Finds the files of each of a request's paths, in whichever way is quickest, and has them searched.
class Search {
 public:
  Search(const Request& request, const Sink& sink, const Emit& emit)
      : request_(request), unmatched_too_(sink.needs().unmatched_files), runner_(request, sink, emit) {}

  Totals run() {
    try {
      for (const std::string& path : request_.paths) add(path);
      if (request_.order > Order::Path) sort_by_time(targets_, request_.order);
      runner_.search(targets_);
    } catch (const Answered&) {  // NOLINT(bugprone-empty-catch)
    }
    for (const Origin& origin : origins_) repair_if_damaged(origin);
    Totals totals = runner_.totals();
    totals.found_files |= found_files_;
    totals.unindexed = unindexed_;
    totals.warning = warning_;
    return totals;
  }

 private:
  void add(const std::string& path) {
    const bool is_input = path == "-";
    const std::string name = path.empty() ? "." : path;
    struct stat status{};
    if (!is_input &&
        (stat(name.c_str(), &status) != 0 || (S_ISDIR(status.st_mode) && access(name.c_str(), R_OK) != 0)))
      return runner_.fail(SystemError(name).what());
    Origin& origin = origins_.emplace_back();
    origin.path = is_input ? "<stdin>" : path;
    if (S_ISDIR(status.st_mode)) return add_folder(name, origin);

    const Kind kind = is_input ? Kind::Input : S_ISREG(status.st_mode) ? Kind::Named : Kind::Stream;
    if (kind == Kind::Named && request_.locator != nullptr &&
        !request_.locator->settings().encodings.empty()) {
      const std::optional<workspace::Place> place = request_.locator->indexed(path);
      origin.from_root = place ? place->path : source::base_name(path);
    }
    targets_.push_back({&origin, "", kind});
  }

  void add_folder(const std::string& name, Origin& origin) {
    if (!request_.filter.empty()) origin.for_globs = from_current_folder(name);
    if (auto place = request_.locator != nullptr ? request_.locator->indexed(name) : std::nullopt) {
      origin.workspace = std::move(place->workspace);
      origin.from_root = std::move(place->path);
    }
    const size_t start = targets_.size();
    if (!origin.workspace || !add_indexed(origin)) {
      if (unindexed_.empty()) unindexed_ = name;
      if (request_.order == Order::Any) return search_as_found(origin);
      add_found(origin, {});
    }
    if (request_.order != Order::Any) sort_by_path(std::span(targets_).subspan(start));
  }

  // Calls `reader` with the origin's snapshot set, and again if that has to be repaired. Returns false if no
  // index covers the origin.
  bool read(Origin& origin, const std::string& path, bool refresh, const std::function<void()>& reader) {
    const size_t start = targets_.size();
    bool covered = false;
    origin.workspace->read({.paths = {path}, .refresh = refresh, .stored_only = true},
                           [&](const Snapshot& snapshot) {
                             targets_.resize(start);
                             origin.candidates.reset();
                             origin.snapshot = snapshot;
                             workspace::keep_to_root(*origin.snapshot);
                             covered = workspace::covers(*origin.snapshot, origin.from_root);
                             if (covered) reader();
                           });
    return covered;
  }

  bool add_indexed(Origin& origin) {
    bool refresh = request_.refresh;
    const bool is_stored = origin.workspace->folder().exists();
    const bool may_want_few =
        request_.regex == nullptr || !request_.filter.empty() || request_.max_depth != SIZE_MAX;
    if (refresh && may_want_few && is_stored) {
      refresh = !workspace::server_has_caught_up(origin.workspace->folder());
      if (refresh && wants_few(origin)) {
        add_found(origin, {});
        return true;
      }
    }
    if (request_.first_file_only && request_.regex != nullptr && is_stored) try_for_one(origin, refresh);
    const size_t start = targets_.size();
    std::vector<std::string> others;
    if (!read(origin, origin.from_root, refresh, [&] {
          const index::FileSet entries = origin.snapshot->under(origin.from_root);
          add_stored(request_, entries, unmatched_too_, origin, targets_);
          others = brought_in(request_, entries, origin);
          if (!request_.no_ignore)
            warning_ = workspace::ignore_warning(*origin.snapshot, origin.snapshot->findable_files());
          found_files_ |= targets_.size() > start || takes_any(request_, entries, origin);
        })) {
      origin.snapshot.reset();
      return false;
    }
    if (!others.empty()) {
      add_found(origin, only(others));
      std::ranges::sort(std::span(targets_).subspan(start), {}, &Target::path);
    }
    return true;
  }

  // A sweep examines every file, which takes as long as reading a fifth of them. So it is skipped if fewer
  // are wanted, or just their names.
  bool wants_few(Origin& origin) {
    double share = 1;
    read(origin, origin.from_root, false, [&] {
      share = request_.regex == nullptr
                  ? 0
                  : share_taken(request_, origin.snapshot->under(origin.from_root), origin);
    });
    return share < 0.2;
  }

  // If one match is enough, the index as it stands may lead to it, and then only that file is refreshed. A
  // sample finds a common word sooner than the lexicons do.
  void try_for_one(Origin& origin, bool refresh) {
    try {
      const std::unique_ptr<Sink> silent = make_summary_printer({}, Summary::Nothing);
      const Emit nowhere;
      Runner hoping(request_, *silent, nowhere);
      hoping.search(targets_of(origin, origin.from_root, false, sample_of));
      if (refresh) hoping.search(targets_of(origin, origin.from_root, false));
    } catch (const Answered& hope) {
      runner_.search(targets_of(origin, hope.path, refresh));
    }
  }

  // The first few candidates at or below `path`, of those that `pick` gives.
  template <typename Pick = std::identity>
  std::vector<Target> targets_of(Origin& origin, const std::string& path, bool refresh, Pick pick = {}) {
    constexpr size_t kMostTried = 500;
    std::vector<Target> targets;
    read(origin, path, refresh, [&] {
      targets.clear();
      add_stored(request_, pick(origin.snapshot->under(path)), false, origin, targets, kMostTried);
    });
    return targets;
  }

  template <typename Visit>
  void scan(const Origin& origin, const Wanted& wanted, const Visit& visit) {
    // An index's rules hold for its tree however that is read.
    const source::WalkRules rules =
        origin.snapshot ? origin.snapshot->manifest().recipe.rules : source::WalkRules();
    source::GlobList excludes;
    for (const std::string& glob : rules.excludes) excludes.add(glob);
    source::ScanOptions options{.rules = {.no_ignore = request_.no_ignore || rules.no_ignore},
                                .follow_links = request_.follow_links,
                                .version_control = request_.version_control,
                                .max_depth = request_.max_depth};
    options.on_error = [&](std::string_view path, std::string_view reason) {
      runner_.fail(fmt::format("{}: {}", source::join(origin.path, path), reason));
    };
    options.choose = [&](std::string_view path, bool is_folder) {
      if (wanted && !wanted(path, is_folder)) return Choice::Skip;
      const Choice choice = request_.filter.empty()
                                ? Choice::ByRules
                                : request_.filter.choose(source::join(origin.for_globs, path), is_folder);
      if (choice != Choice::ByRules || excludes.empty() || request_.no_ignore) return choice;
      const source::Verdict verdict = excludes.judge(source::join(origin.from_root, path), is_folder);
      if (verdict == source::Verdict::None) return choice;
      return verdict == source::Verdict::Named ? Choice::Skip : Choice::Take;
    };
    source::scan(origin.path.empty() ? "." : origin.path, options, visit);
  }

  void search_as_found(const Origin& origin) {
    runner_.search(std::exchange(targets_, {}));
    scan(origin, {},
         [&](const source::ScannedFile& file, size_t worker) { runner_.search(origin, file, worker); });
    runner_.end_scan();
  }

  // In the byte order of their paths.
  void add_found(Origin& origin, const Wanted& wanted) {
    std::mutex mutex;
    const size_t start = targets_.size();
    scan(origin, wanted, [&](const source::ScannedFile& file, size_t /*worker*/) {
      const std::scoped_lock lock(mutex);
      targets_.push_back({&origin, origin.names.emplace_back(file.path), Kind::Found});
    });
    std::ranges::sort(std::span(targets_).subspan(start), {}, &Target::path);
  }

  void repair_if_damaged(const Origin& origin) {
    if (!origin.snapshot) return;
    if (!origin.snapshot->is_intact())
      runner_.fail(fmt::format("the index of {} was altered during the search; search again",
                               origin.workspace->root()));
    if (!origin.damaged) return;
    origin.workspace->read({.refresh = false, .stored_only = true}, [&](const Snapshot& snapshot) {
      for (const index::Part* part : snapshot.parts()) part->verify();
    });
  }

  const Request& request_;
  const bool unmatched_too_;
  Runner runner_;
  std::deque<Origin> origins_;
  std::vector<Target> targets_;  // not yet searched
  bool found_files_ = false;
  std::string unindexed_;
  std::string warning_;
};

void finish(const Sink& sink, const Emit& emit) {
  std::string last;
  sink.finish(last);
  if (!last.empty()) emit(last);
}

}  // namespace

Totals search(const Request& request, const Sink& sink, const Emit& emit) {
  Totals totals = Search(request, sink, emit).run();
  finish(sink, emit);
  return totals;
}

Totals search(const Snapshot& snapshot, const index::FileSet& files, const Request& request, const Sink& sink,
              const Emit& emit) {
  Origin origin{.snapshot = snapshot};
  std::vector<Target> targets;
  add_stored(request, files, sink.needs().unmatched_files, origin, targets);
  Runner runner(request, sink, emit);
  runner.search(targets);
  finish(sink, emit);
  return runner.totals();
}

}  // namespace lode::grep
