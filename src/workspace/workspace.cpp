#include "workspace/workspace.h"

#include <fmt/core.h>

#include <filesystem>

#include "index/tagging.h"
#include "workspace/refresh.h"
#include "workspace/relay.h"
#include "workspace/upkeep.h"

namespace lode::workspace {
namespace {

using index::Snapshot;
using Lock = index::Folder::Lock;

// The first repair keeps the segments that pass their checksums; the second keeps nothing.
constexpr int kMostRepairs = 2;

}  // namespace

Workspace::Workspace(index::Recipe recipe, index::Folder folder, std::shared_ptr<const Settings> settings,
                     Notify notify)
    : root_(recipe.root),
      folder_(std::move(folder)),
      settings_(std::move(settings)),
      notify_(std::move(notify)),
      recipe_(std::move(recipe)) {}

bool Workspace::read(const Needs& needs, const Reader& reader) {
  bool was_read = false;
  repairing([&](std::optional<Snapshot>& snapshot) {
    snapshot = prepare(needs);
    if (!snapshot) return;
    if (needs.definitions) snapshot = tagged(*snapshot, Otherwise::UseMemory);
    reader(*snapshot);
    snapshot->check_intact();
    was_read = true;
  });
  return was_read;
}

void Workspace::build(const std::function<void(index::Recipe&)>& revise, const Reader& reader) {
  repairing([&](std::optional<Snapshot>& snapshot) {
    {
      const std::scoped_lock guard(mutex_);
      const Descriptor held = lock(Lock::Files, Otherwise::WaitOrFail);
      load();
      const index::Recipe remembered = recipe_;
      if (revise) revise(recipe_);
      if (current_ && current_->is_stored()) {
        index::Manifest manifest = current_->manifest();
        manifest.recipe = recipe_;
        const Snapshot before(manifest, current_->base(), current_->recent(), current_->segments());
        index::Changes changes = sweep(before, walk_rules(), {""});
        if (!changes.empty() || recipe_ != remembered) store(before, changes, Otherwise::WaitOrFail);
      } else {
        rebuild(Otherwise::WaitOrFail);
      }
      current_ = merge_all(folder_, *current_, index::MergeEffort::Thorough, progress_);
      stored_ = current_->manifest();
      snapshot = current_;
    }
    snapshot = tagged(*snapshot, Otherwise::WaitOrFail);
    if (reader) reader(*snapshot);
  });
}

// Runs `work` until it meets no damage. It names the snapshot that it uses, unless that is the current one.
void Workspace::repairing(const std::function<void(std::optional<Snapshot>&)>& work) {
  for (int repairs = 0;; ++repairs) {
    std::optional<Snapshot> in_use;
    try {
      return work(in_use);
    } catch (const CorruptData& damage) {
      if (repairs == kMostRepairs) throw;
      const std::scoped_lock guard(mutex_);
      // Another thread may have repaired it already.
      if (in_use && current_ && in_use->manifest() != current_->manifest()) continue;
      current_.reset();
      why_rebuild_ = fmt::format("{}; repairing it", damage.what());
      may_salvage_ = repairs == 0;
    }
  }
}

std::optional<Snapshot> Workspace::prepare(const Needs& needs) {
  const std::scoped_lock guard(mutex_);
  const bool is_fresh = !needs.refresh || (!watcher_ && folder_.is_stored() && server_has_caught_up(folder_));
  load();
  if (!current_) {
    if (const Descriptor held = lock(Lock::Files, Otherwise::UseMemory)) {
      load();
      if (!current_) rebuild(Otherwise::UseMemory);
    }
    if (!current_ && needs.stored_only) return std::nullopt;
    if (!current_) start_in_memory();
  }
  if (!is_fresh || is_partial_) refresh(needs);
  return current_;
}

// Follows the stored manifest. If that cannot be used, leaves no current snapshot.
void Workspace::load() {
  if (!folder_.is_stored()) return;
  std::optional<index::Manifest> manifest;
  try {
    manifest = folder_.read_manifest();
  } catch (const CorruptData&) {
    if (const auto recipe = folder_.read_recipe()) recipe_ = *recipe;
  }
  if (manifest == stored_ && (current_ ? current_->is_intact() : !why_rebuild_.empty())) return;

  needs_sweep_ = true;
  is_partial_ = false;
  stored_ = manifest;
  const std::optional<Snapshot> earlier = std::exchange(current_, std::nullopt);
  if (!manifest) {
    why_rebuild_ = folder_.exists()
                       ? fmt::format("the manifest in {} is damaged; repairing it", folder_.path())
                       : fmt::format("indexing {}", root_);
    return;
  }
  if (std::exchange(recipe_, manifest->recipe).rules != manifest->recipe.rules && watcher_) {
    watcher_ = std::make_shared<source::Watcher>(root_, walk_rules());
  }
  if (manifest->version != index::kFormatVersion || manifest->languages != text::language_table_digest()) {
    why_rebuild_ = fmt::format("the index of {} was made by another version of lode; rebuilding it", root_);
  } else if (manifest->settings != settings_->digest()) {
    why_rebuild_ = fmt::format("the settings have changed; updating the index of {}", root_);
  } else {
    current_ = Snapshot::open(folder_, earlier ? &*earlier : nullptr);
    stored_ = current_->manifest();
  }
}

// The recipe's, and one that keeps the store out of its own indexes, as when the root is a home folder.
source::WalkRules Workspace::walk_rules() const {
  source::WalkRules rules = recipe_.rules;
  if (!folder_.is_stored()) return rules;
  std::error_code ignored;
  const std::filesystem::path own =
      std::filesystem::weakly_canonical(folder_.path(), ignored).lexically_relative(root_);
  if (own.empty() || *own.begin() == "..") return rules;
  std::string& pattern = rules.excludes.emplace_back("/");
  for (const char byte : (own.has_parent_path() ? own.parent_path() : own).string()) {
    (pattern += byte == '/' ? "" : "\\") += byte;
  }
  return rules;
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
  if (watcher_) watcher_->catch_up();
  index::Changes changes = sweep(before, walk_rules(), {""});
  if (store(before, changes, otherwise)) needs_sweep_ = is_partial_ = false;
}

void Workspace::start_in_memory() {
  if (folder_.exists()) notify_(why_rebuild_);
  current_ = empty_snapshot();
  needs_sweep_ = is_partial_ = true;
}

void Workspace::refresh(const Needs& needs) {
  std::vector<std::string> paths = needs.paths;
  if (watcher_) paths = watcher_->catch_up();
  if (watcher_ && needs_sweep_) paths = {""};
  needs_sweep_ = true;  // until what the watcher has said is acted on
  index::Changes changes = sweep(*current_, walk_rules(), paths);
  if (!changes.empty() && !try_to_store(paths, changes)) {
    const index::Folder memory;
    read_changes(memory, *current_, *settings_, folder_.is_stored() ? TextFilter() : needs.filter, progress_,
                 changes);
    if (!changes.empty()) current_ = index::apply(memory, *current_, changes);
    progress_.step = index::Progress::Step::Idle;
  }
  needs_sweep_ = false;
}

// If it fails, `changes` are those of the current snapshot, still unread.
bool Workspace::try_to_store(std::vector<std::string> paths, index::Changes& changes) {
  const Descriptor held = is_partial_ ? Descriptor() : lock(Lock::Files, Otherwise::UseMemory);
  if (!held) return false;
  if (!current_->is_stored() || folder_.read_manifest() != stored_) {
    // Another writer has been at work, or changes were kept in memory meanwhile.
    stored_.reset();
    load();
    if (!current_) throw CorruptData("the index was replaced while it was being read");
    if (watcher_) paths = {""};
    changes = sweep(*current_, walk_rules(), paths);
  }
  if (store(*current_, changes, Otherwise::UseMemory)) return true;
  changes = sweep(*current_, walk_rules(), paths);
  return false;
}

// Reads and commits changes. The caller holds the lock on files.
bool Workspace::store(const Snapshot& before, index::Changes& changes, Otherwise otherwise) {
  try {
    read_changes(folder_, before, *settings_, {}, progress_, changes);
    if (!changes.empty() || !current_ || before.manifest() != current_->manifest()) {
      Snapshot after = index::apply(folder_, before, changes);
      before.check_intact();
      commit(folder_, after);
      stored_ = after.manifest();
      current_ = std::move(after);
      may_salvage_ = true;
      if (!watcher_ && otherwise != Otherwise::WaitOrFail) {
        current_ = merge_all(folder_, *current_, index::MergeEffort::Brief, progress_);
        stored_ = current_->manifest();
      }
    }
    progress_.step = index::Progress::Step::Idle;
    return true;
  } catch (const SystemError& error) {
    tidy(folder_);
    if (otherwise == Otherwise::WaitOrFail) throw;
    notify_(
        fmt::format("the index cannot be updated, so changed files are searched directly: {}", error.what()));
    return false;
  }
}

Descriptor Workspace::lock(Lock which, Otherwise otherwise) const {
  if (!folder_.is_stored()) {
    if (otherwise != Otherwise::WaitOrFail) return {};
    throw Error("there is nowhere to keep an index: pass --index DIR, or set LODE_INDEX or HOME");
  }
  try {
    Descriptor held = folder_.lock(which, false);
    // Tags are the same whoever writes them, so waiting for them is quicker than making them again.
    if (held || (otherwise != Otherwise::WaitOrFail && which == Lock::Files)) return held;
    if (otherwise == Otherwise::WaitOrFail) notify_("waiting for another lode that is writing this index");
    return folder_.lock(which, true);
  } catch (const SystemError&) {
    if (otherwise == Otherwise::WaitOrFail) throw;
    return {};
  }
}

Snapshot Workspace::tagged(const Snapshot& snapshot, Otherwise otherwise) {
  if (index::has_all_tags(snapshot) || !why_no_definitions(snapshot).empty()) return snapshot;
  const symbols::CtagsOptions options{.program = symbols::find_ctags()};
  std::optional<Snapshot> result;
  try {
    if (const Descriptor held = lock(Lock::Tags, otherwise))
      result = index::with_tags(folder_, snapshot, options, progress_);
  } catch (const SystemError& error) {
    if (otherwise == Otherwise::WaitOrFail) throw;
    notify_(fmt::format("definitions cannot be stored: {}", error.what()));
  }
  if (!result) result = index::with_tags({}, snapshot, options, progress_);
  progress_.step = index::Progress::Step::Idle;

  const std::scoped_lock guard(mutex_);
  if (current_) current_ = current_->with_tags_of(*result);
  return *result;
}

std::string Workspace::why_no_definitions(const Snapshot& snapshot) const {
  if (index::has_all_tags(snapshot)) return "";
  if (!snapshot.manifest().recipe.definitions) {
    return "this index was built with --no-defs, so only LLVM IR has definitions; `lode index --defs` adds "
           "the rest";
  }
  try {
    symbols::find_ctags();
    return "";
  } catch (const Error& error) {
    return error.what();
  }
}

void Workspace::watch() {
  const std::scoped_lock guard(mutex_);
  if (const auto recipe = folder_.is_stored() ? folder_.read_recipe() : std::nullopt) recipe_ = *recipe;
  watcher_ = std::make_shared<source::Watcher>(root_, walk_rules());
}

std::shared_ptr<source::Watcher> Workspace::watcher() {
  const std::scoped_lock guard(mutex_);
  return watcher_;
}

void Workspace::tend() {
  repairing([&](std::optional<Snapshot>& snapshot) {
    snapshot = prepare({});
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
