// How a workspace brings its index up to date.

#include <fmt/core.h>

#include "base/parallel.h"
#include "index/tagging.h"
#include "workspace/refresh.h"
#include "workspace/upkeep.h"
#include "workspace/workspace.h"

namespace lode::workspace {
namespace {

std::string cannot_update(const SystemError& error) {
  return fmt::format("the index cannot be updated, so changed files are searched directly: {}", error.what());
}

void add_paths(const std::vector<std::string>& more, std::vector<std::string>& paths) {
  constexpr size_t kMostPaths = 100'000;  // past this, the whole tree is swept as soon
  paths.insert(paths.end(), more.begin(), more.end());
  if (paths.size() > kMostPaths) paths = {""};
}

}  // namespace

using index::Mount;
using index::Snapshot;
using Lock = index::Folder::Lock;

void Workspace::build(const std::function<void(index::Recipe&)>& revise, const Reader& reader) {
  repairing([&](std::optional<Snapshot>& snapshot) {
    {
      const std::scoped_lock guard(mutex_);
      const Descriptor held = lock(Lock::Files, Otherwise::WaitOrFail);
      load();
      const index::Recipe remembered = recipe_;
      if (revise) revise(recipe_);
      if (recipe_.has_projects() && settings_->lists_projects()) {
        run_workers(Mirrors::kFetchers, [&](size_t) { mirrors_.fetch_due(*settings_); });
      }
      if (current_ && current_->is_stored()) {
        const std::vector<Mount> mounts = survey_.mounts(layout_of(*current_), *settings_);
        const Layout layout{recipe_, mounts, folder_};
        index::Changes changes = sweep(*current_, layout, {""});
        index::Manifest manifest = current_->manifest();
        manifest.recipe = recipe_;
        const Snapshot before(manifest, current_->base(), current_->recent(), current_->segments());
        if (!changes.empty() || recipe_ != remembered) store(before, layout, changes, Otherwise::WaitOrFail);
      } else {
        rebuild(Otherwise::WaitOrFail);
      }
      current_ = merge_all(folder_, *current_, index::MergeEffort::Thorough, progress_);
      stored_ = current_->manifest();
      tidy(folder_);  // an interrupted writer's parts, even if there was nothing to commit
      snapshot = current_;
    }
    snapshot = tagged(*snapshot, Otherwise::WaitOrFail);
    if (reader) reader(*snapshot);
  });
}

Layout Workspace::layout_of(const Snapshot& snapshot) const {
  return {recipe_, snapshot.manifest().mounts, folder_};
}

// A search does not drop projects for want of the settings that list them. And where the tree is watched,
// mounts are left to tend(), so that no reader waits for git or for a new project.
std::vector<Mount> Workspace::mounts_for_reader() {
  const index::Manifest& manifest = current_->manifest();
  if (watchers_ && !is_partial_) return manifest.mounts;
  std::vector<Mount> mounts = survey_.mounts(layout_of(*current_), *settings_);
  if (!settings_->projects.empty()) return mounts;
  for (const Mount& mount : manifest.mounts) {
    if (!mount.is_listed && mount.name == mount.project) continue;
    std::erase_if(mounts, [&](const Mount& found) { return found.name == mount.name; });
    mounts.insert(std::ranges::lower_bound(mounts, mount.name, {}, &Mount::name), mount);
  }
  return mounts;
}

Snapshot Workspace::empty_snapshot() const {
  const index::Manifest manifest{
      .recipe = recipe_, .languages = text::language_table_digest(), .settings = settings_->digest()};
  return {manifest, nullptr, nullptr,
          may_salvage_ && folder_.is_stored() ? salvage(folder_) : index::Segments()};
}

// The caller holds the lock on files.
void Workspace::rebuild(Otherwise otherwise) {
  // `lode index` need not say that it is indexing.
  if (folder_.exists() || otherwise != Otherwise::WaitOrFail) notify_(why_rebuild_);
  const Snapshot before = empty_snapshot();
  const std::vector<Mount> mounts = survey_.mounts(layout_of(before), *settings_);
  const Layout layout{recipe_, mounts, folder_};
  if (watchers_) watchers_->catch_up(layout);
  index::Changes changes = sweep(before, layout, {""});
  if (!store(before, layout, changes, otherwise)) return;
  unswept_.clear();
  is_partial_ = false;
}

void Workspace::start_in_memory() {
  if (folder_.exists()) notify_(why_rebuild_);
  current_ = empty_snapshot();
  unswept_ = {""};
  is_partial_ = true;
}

void Workspace::refresh(const Needs& needs) {
  std::vector<Mount> mounts = mounts_for_reader();
  if (watchers_) add_paths(watchers_->catch_up({recipe_, mounts, folder_}), unswept_);
  const std::vector<std::string>& paths = watchers_ ? unswept_ : needs.paths;
  index::Changes changes = sweep(*current_, {recipe_, mounts, folder_}, paths);
  if (!changes.empty() && !try_to_store(paths, mounts, changes)) {
    const index::Folder memory;
    read_changes(memory, *current_, {recipe_, mounts, folder_}, *settings_,
                 folder_.is_stored() ? TextFilter() : needs.filter, progress_, changes);
    if (!changes.empty()) current_ = index::apply(memory, *current_, changes);
    progress_.step = index::Progress::Step::Idle;
    add_paths(paths, unstored_);
  }
  unswept_.clear();
}

// If it fails, `mounts` and `changes` are those of the current snapshot, still unread. `paths` may be
// unswept_, which grows if the stored index has to be loaded again.
bool Workspace::try_to_store(const std::vector<std::string>& paths, std::vector<Mount>& mounts,
                             index::Changes& changes) {
  const Descriptor held = is_partial_ ? Descriptor() : lock(Lock::Files, Otherwise::UseMemory);
  if (!held) return false;
  if (!current_->is_stored() || folder_.read_manifest() != stored_) {
    // Another writer has been at work, or changes were kept in memory meanwhile.
    load(true);
    if (!current_) throw CorruptData("the index was replaced while it was being read");
    mounts = mounts_for_reader();
    changes = sweep(*current_, {recipe_, mounts, folder_}, paths);
  }
  const Layout layout{recipe_, mounts, folder_};
  if (store(*current_, layout, changes, Otherwise::UseMemory)) return true;
  changes = sweep(*current_, layout, paths);
  return false;
}

// Reads and commits changes; if there prove to be none, only when `is_due`. The caller holds the lock on
// files.
std::optional<Snapshot> Workspace::write(const Snapshot& before, const Layout& layout,
                                         const Settings& settings, index::Changes& changes, bool is_due) {
  read_changes(folder_, before, layout, settings, {}, progress_, changes);
  if (changes.empty() && !is_due) return std::nullopt;
  Snapshot after = index::apply(folder_, before, changes);
  before.check_intact();
  commit(folder_, after);
  return after;
}

// The same, and the result becomes the current snapshot.
bool Workspace::store(const Snapshot& before, const Layout& layout, index::Changes& changes,
                      Otherwise otherwise) {
  try {
    const bool is_due = !current_ || before.manifest() != current_->manifest();
    if (std::optional<Snapshot> after = write(before, layout, *settings_, changes, is_due)) {
      stored_ = after->manifest();
      current_ = std::move(after);
      may_salvage_ = true;
      if (!watchers_ && otherwise != Otherwise::WaitOrFail) {
        current_ = merge_all(folder_, *current_, index::MergeEffort::Brief, progress_);
        stored_ = current_->manifest();
      }
    }
    progress_.step = index::Progress::Step::Idle;
    return true;
  } catch (const SystemError& error) {
    tidy(folder_);
    if (otherwise == Otherwise::WaitOrFail) throw;
    notify_(cannot_update(error));
    return false;
  }
}

Descriptor Workspace::lock(Lock which, Otherwise otherwise) const {
  if (!folder_.is_stored()) {
    if (otherwise != Otherwise::WaitOrFail) return {};
    throw Error("there is nowhere to keep an index: pass --index DIR, or set LODE_INDEX or HOME");
  }
  try {
    if (settings_file_.current()->access) mark_guarded(folder_, true);
    Descriptor held = folder_.lock(which, false);
    // Tags are the same whoever writes them, so waiting for them is quicker than making them again.
    if (held || (otherwise != Otherwise::WaitOrFail && which == Lock::Files)) return held;
    if (otherwise == Otherwise::WaitOrFail) notify_("waiting for another lode that is writing this index");
    return folder_.lock(which, true);
  } catch (const SystemError& error) {
    if (otherwise == Otherwise::WaitOrFail) throw;
    if (!has_said_unwritable_.exchange(true)) notify_(cannot_update(error));
    return {};
  }
}

Snapshot Workspace::tagged(const Snapshot& snapshot, Otherwise otherwise) {
  if (index::has_all_tags(snapshot) || !why_no_definitions(snapshot).empty()) return snapshot;
  std::optional<Snapshot> result;
  try {
    if (const Descriptor held = lock(Lock::Tags, otherwise))
      result = tagger_.with_tags(folder_, snapshot, progress_);
  } catch (const SystemError& error) {
    if (otherwise == Otherwise::WaitOrFail) throw;
    notify_(fmt::format("definitions cannot be stored: {}", error.what()));
  }
  if (!result) result = tagger_.with_tags({}, snapshot, progress_);
  progress_.step = index::Progress::Step::Idle;

  const std::scoped_lock guard(mutex_);
  if (!watchers_) tagger_.release();
  if (current_) current_ = current_->with_tags_of(*result);
  return *result;
}

// Readers meanwhile take this for another process's work, and keep their changes in memory.
void Workspace::remount(const Snapshot& snapshot) {
  const index::Recipe& recipe = snapshot.manifest().recipe;
  const std::shared_ptr<const Settings> settings = settings_file_.current();
  const std::vector<Mount> mounts = survey_.mounts({recipe, snapshot.manifest().mounts, folder_}, *settings);
  if (mounts == snapshot.manifest().mounts) return;
  const Descriptor held = lock(Lock::Files, Otherwise::UseMemory);
  if (!held || !folder_.exists()) return;
  const Snapshot before = Snapshot::open(folder_, &snapshot);
  if (before.manifest().recipe != recipe || before.manifest().settings != settings->digest()) return;
  try {
    const Layout layout{recipe, mounts, folder_};
    index::Changes changes = sweep(before, layout, {});
    write(before, layout, *settings, changes, false);
  } catch (const SystemError&) {
    tidy(folder_);
    throw;
  }
  progress_.step = index::Progress::Step::Idle;
}

void Workspace::tend() {
  if (replica_) return replica_->follow();
  tagger_.release(std::chrono::seconds(10));
  repairing([&](std::optional<Snapshot>& snapshot) {
    snapshot = prepare({});
    if (snapshot->manifest().recipe.has_projects()) {
      remount(*snapshot);
      snapshot = prepare({});
    }
    snapshot = tagged(*snapshot, Otherwise::UseMemory);
    // Meanwhile readers take this for another process's work, and keep their changes in memory.
    const Descriptor held = lock(Lock::Files, Otherwise::UseMemory);
    if (!held || !snapshot->is_stored() || folder_.read_manifest() != snapshot->manifest()) return;
    const Snapshot merged = merge_all(folder_, *snapshot, index::MergeEffort::Thorough, progress_);
    progress_.step = index::Progress::Step::Idle;
    const std::scoped_lock guard(mutex_);
    if (current_ && current_->manifest() == snapshot->manifest()) {
      current_ = merged;
      stored_ = merged.manifest();
    }
  });
}

}  // namespace lode::workspace
