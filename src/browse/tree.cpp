#include "browse/tree.h"

#include <chrono>

#include "base/output.h"
#include "base/parallel.h"
#include "workspace/relay.h"

namespace lode::browse {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

// Long enough for a small tree to be indexed, or a large index to be checked against its tree.
constexpr auto kBriefWait = 500ms;
// A reader may take the watcher's news first, and some changes raise no event.
constexpr auto kTendingInterval = 2s;
// An editor's save, or a checkout, is many events.
constexpr auto kSettlingTime = 100ms;
// Only a sweep finds writes through a mapping, so the watcher is started afresh now and then.
constexpr auto kSweepInterval = 10min;
// Between looks at what no watcher covers: a copied index, the settings, and mirrors.
constexpr auto kPollingInterval = 500ms;
// A reader brings a history up to date for itself, so this only spares it the wait.
constexpr auto kHistoryInterval = 10s;

// The keeper carries on after a failure, which it reports once. Readers meet it for themselves.
void attempt(const std::function<void()>& work, std::string& last_failure) {
  try {
    work();
    last_failure.clear();
  } catch (const Cancelled&) {
    return;
  } catch (const std::exception& error) {
    if (std::exchange(last_failure, error.what()) != error.what()) report(last_failure);
  }
}

bool warn_if_unwatched(const source::Watcher& watcher) {
  const std::vector<source::Watcher::Unwatched> unwatched = watcher.unwatched();
  if (!unwatched.empty())
    report("some of the tree cannot be watched, so each search sweeps it: " + unwatched[0].reason);
  return !unwatched.empty();
}

}  // namespace

Tree::Tree(std::shared_ptr<workspace::Workspace> workspace, std::string user)
    : workspace_(std::move(workspace)), usual_caller_{std::move(user)} {
  workspace_->check_guard();
  workspace_->watch();
  for (const auto work : {&Tree::keep, &Tree::keep_histories, &Tree::keep_mirrors})
    keepers_.emplace_back([this, work](const std::stop_token& stop) { (this->*work)(stop); });
}

void Tree::cancel() {
  for (std::jthread& keeper : keepers_) keeper.request_stop();
  workspace_->progress().cancelled = true;
}

Tree::Stage Tree::stage() const {
  const std::scoped_lock guard(mutex_);
  return stage_;
}

void Tree::reach(Stage stage) {
  const std::scoped_lock guard(mutex_);
  stage_ = stage;
  advanced_.notify_all();
}

void Tree::await(Stage stage, Patience patience, const std::stop_token& stop) {
  std::unique_lock guard(mutex_);
  const auto is_reached = [&] { return stage_ >= stage; };
  if (patience == Patience::Brief ? advanced_.wait_for(guard, stop, kBriefWait, is_reached)
                                  : advanced_.wait(guard, stop, is_reached))
    return;
  if (stop.stop_requested()) throw Cancelled();
  throw NotReady(stage_ == Stage::Indexing ? "the index is being built" : "definitions are being indexed");
}

void Tree::read(Patience patience, const std::stop_token& stop,
                const std::function<void(const View&)>& reader, const std::optional<Caller>& caller) {
  const Caller& asker = caller ? *caller : usual_caller_;
  const auto read_with = [&](bool definitions) {
    await(definitions ? Stage::Ready : Stage::Tagging, patience, stop);
    workspace_->read({.definitions = definitions}, [&](index::Snapshot snapshot) {
      const workspace::Viewer viewer(workspace_->settings().reload(), asker.user);
      viewer.restrict(snapshot);
      reader({snapshot, *workspace_, stop, definitions, viewer, asker.selection});
    });
  };
  try {
    read_with(false);
  } catch (const View::DefinitionsWanted&) {
    read_with(true);
  }
}

// Returns whether the stored index is current.
bool Tree::catch_up() {
  bool is_stored = false;
  workspace_->read({}, [&](const index::Snapshot& snapshot) { is_stored = snapshot.is_stored(); });
  return is_stored;
}

// Returns whether to go on.
bool Tree::rest(std::chrono::milliseconds time, const std::stop_token& stop) {
  std::unique_lock guard(mutex_);
  advanced_.wait_for(guard, stop, time, [] { return false; });
  return !stop.stop_requested();
}

void Tree::keep_histories(const std::stop_token& stop) {
  std::string failure;
  do {
    attempt(
        [&] {
          await(Stage::Tagging, Patience::Endless, stop);
          workspace_->read({.refresh = false}, [&](const index::Snapshot& snapshot) {
            workspace_->histories().read_all(snapshot, stop);
          });
        },
        failure);
  } while (rest(kHistoryInterval, stop));
}

void Tree::keep_mirrors(const std::stop_token& stop) {
  std::string failure;
  for (bool is_needed = false; !is_needed;) {
    if (workspace_->is_read_only() || stop.stop_requested()) return;
    attempt(
        [&] {
          await(Stage::Tagging, Patience::Endless, stop);
          if (!workspace_->settings().current()->lists_projects()) return;
          workspace_->read({.refresh = false}, [&](const index::Snapshot& snapshot) {
            is_needed = snapshot.manifest().recipe.has_projects();
          });
        },
        failure);
    if (!is_needed) rest(kTendingInterval, stop);
  }
  workspace::Mirrors& mirrors = workspace_->mirrors();
  run_workers(workspace::Mirrors::kFetchers, [&](size_t) {
    for (; !stop.stop_requested(); mirrors.wait(kPollingInterval, stop))
      mirrors.fetch_due(*workspace_->settings().current(), stop);
  });
}

void Tree::keep(const std::stop_token& stop) {
  std::string failure;
  if (workspace_->is_read_only()) {
    do {
      attempt([&] { workspace_->tend(); }, failure);
      reach(Stage::Ready);
    } while (rest(kPollingInterval, stop));
    return;
  }
  attempt([&] { catch_up(); }, failure);
  reach(Stage::Tagging);
  const workspace::Relay relay(workspace_->folder(), [this] {
    try {
      return catch_up();
    } catch (const std::exception&) {
      return false;  // the client then sweeps
    }
  });

  bool has_warned = false;
  for (auto swept = Clock::now(); !stop.stop_requested();) {
    workspace_->settings().reload();
    attempt([&] { workspace_->tend(); }, failure);
    reach(Stage::Ready);
    const std::shared_ptr<source::Watcher> watcher = workspace_->watcher();
    if (watcher && !has_warned) has_warned = warn_if_unwatched(*watcher);
    if (!watcher) rest(kPollingInterval, stop);
    if (watcher && watcher->wait(kTendingInterval, stop)) {
      std::this_thread::sleep_for(kSettlingTime);
    } else if (Clock::now() > swept + kSweepInterval) {
      attempt([&] { workspace_->watch(); }, failure);
      swept = Clock::now();
    }
  }
}

}  // namespace lode::browse
