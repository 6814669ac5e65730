#include "browse/tree.h"

#include <chrono>

#include "base/output.h"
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

}  // namespace

Tree::Tree(std::shared_ptr<workspace::Workspace> workspace) : workspace_(std::move(workspace)) {
  workspace_->watch();
  keeper_ = std::jthread([this](const std::stop_token& stop) { keep(stop); });
}

void Tree::cancel() {
  keeper_.request_stop();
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
                const std::function<void(const View&)>& reader) {
  const auto read_with = [&](bool definitions) {
    await(definitions ? Stage::Ready : Stage::Tagging, patience, stop);
    workspace_->read({.definitions = definitions}, [&](const index::Snapshot& snapshot) {
      reader({snapshot, *workspace_, stop, definitions});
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

void Tree::keep(const std::stop_token& stop) {
  std::string failure;
  attempt([&] { catch_up(); }, failure);
  reach(Stage::Tagging);
  const workspace::Relay relay(workspace_->folder(), [this] {
    try {
      return catch_up();
    } catch (const std::exception&) {
      return false;  // the client then sweeps
    }
  });

  for (auto swept = Clock::now(); !stop.stop_requested();) {
    attempt([&] { workspace_->tend(); }, failure);
    reach(Stage::Ready);
    if (workspace_->watcher()->wait(kTendingInterval, stop)) {
      std::this_thread::sleep_for(kSettlingTime);
    } else if (Clock::now() > swept + kSweepInterval) {
      attempt([&] { workspace_->watch(); }, failure);
      swept = Clock::now();
    }
  }
}

}  // namespace lode::browse
