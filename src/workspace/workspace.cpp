// How a workspace follows its stored index. workspace_writing.cpp has how it changes it.

#include "workspace/workspace.h"

#include <fmt/core.h>

#include "index/tagging.h"
#include "workspace/relay.h"
#include "workspace/upkeep.h"

namespace lode::workspace {
namespace {

using index::Snapshot;

// The first repair keeps the segments that pass their checksums; the second keeps nothing.
constexpr int kMostRepairs = 2;

}  // namespace

Workspace::Workspace(index::Recipe recipe, index::Folder folder, std::shared_ptr<const Settings> settings,
                     Notify notify, Mode mode)
    : root_(recipe.root),
      folder_(std::move(folder)),
      notify_(std::move(notify)),
      settings_file_(settings, notify_),
      histories_(folder_, mode == Mode::Writing, notify_),
      mirrors_(folder_, notify_),
      survey_(notify_),
      replica_(mode == Mode::ReadOnly ? std::make_unique<Replica>(folder_, notify_, [this] { check_guard(); })
                                      : nullptr),
      settings_(std::move(settings)),
      recipe_(std::move(recipe)) {}

void Workspace::insist_on(index::Recipe::Projects projects) {
  const std::scoped_lock guard(mutex_);
  recipe_.projects = *(insisted_ = projects);
}

void Workspace::check_guard() const {
  if (is_open_to_all_ || settings_file_.current()->access || !is_guarded(folder_)) return;
  throw Error(
      fmt::format("the index of {} has been used with [access], and these settings have none; give --config "
                  "FILE, or use `lode serve --public` to let anyone read all of it",
                  root_));
}

void Workspace::open_to_all() {
  is_open_to_all_ = true;
  if (!replica_ && !settings_file_.current()->access) mark_guarded(folder_, false);
}

void Workspace::adopt(index::Recipe recipe) {
  recipe.projects = insisted_.value_or(recipe.projects);
  if (std::exchange(recipe_, recipe).rules != recipe.rules && watchers_)
    watchers_.emplace(Layout{recipe_, {}, folder_});
}

void Workspace::read_copy(const Reader& reader) {
  for (bool is_last_try = false;; is_last_try = true) {
    const std::optional<Snapshot> snapshot = replica_->current();
    if (!snapshot) throw NotReady("no whole index has arrived yet");
    try {
      reader(*snapshot);
      return snapshot->check_intact();
    } catch (const CorruptData&) {
      if (is_last_try) throw;
      replica_->follow();
    }
  }
}

bool Workspace::read(const Needs& needs, const Reader& reader) {
  if (replica_) {
    read_copy(reader);
    return true;
  }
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
  const bool is_fresh =
      !needs.refresh || (!watchers_ && folder_.is_stored() && server_has_caught_up(folder_));
  load();
  if (!current_) {
    if (const Descriptor held = lock(index::Folder::Lock::Files, Otherwise::UseMemory)) {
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
void Workspace::load(bool drop_unstored) {
  if (auto latest = settings_file_.current(); latest != settings_) {
    if (latest->digest() != settings_->digest()) {
      stored_.reset();
      current_.reset();
    }
    settings_ = std::move(latest);
  }
  if (!folder_.is_stored()) return;
  std::optional<index::Manifest> manifest;
  try {
    manifest = folder_.read_manifest();
  } catch (const CorruptData&) {
    if (const auto recipe = folder_.read_recipe()) adopt(*recipe);
  }
  if (!drop_unstored && manifest == stored_ && (current_ ? current_->is_intact() : !why_rebuild_.empty()))
    return;

  // A merge leaves the time of the last update as it was.
  const bool has_same_files = current_ && stored_ && manifest && manifest->updated == stored_->updated;
  unswept_.insert(unswept_.end(), unstored_.begin(), unstored_.end());
  unstored_.clear();
  if (!has_same_files || is_partial_) unswept_ = {""};
  is_partial_ = false;
  stored_ = manifest;
  const std::optional<Snapshot> earlier = std::exchange(current_, std::nullopt);
  if (!manifest) {
    why_rebuild_ = folder_.exists()
                       ? fmt::format("the manifest in {} is damaged; repairing it", folder_.path())
                       : fmt::format("indexing {}", root_);
    return;
  }
  adopt(manifest->recipe);
  if (manifest->version != index::kFormatVersion || manifest->languages != text::language_table_digest()) {
    why_rebuild_ = fmt::format("the index of {} was made by another version of lode; rebuilding it", root_);
  } else if (manifest->settings != settings_->digest() || manifest->recipe != recipe_) {
    why_rebuild_ = fmt::format("the settings have changed; updating the index of {}", root_);
  } else {
    current_ = Snapshot::open(folder_, earlier ? &*earlier : nullptr);
    stored_ = current_->manifest();
  }
}

std::string Workspace::why_no_definitions(const Snapshot& snapshot) const {
  if (index::has_all_tags(snapshot)) return "";
  if (!snapshot.manifest().recipe.definitions) {
    return "this index was built with --no-defs, so only LLVM IR has definitions; `lode index --defs` adds "
           "the rest";
  }
  if (replica_) return "this copy of the index lacks some definitions";
  try {
    symbols::find_ctags();
    return "";
  } catch (const Error& error) {
    return error.what();
  }
}

void Workspace::watch() {
  if (replica_) return;
  const std::scoped_lock guard(mutex_);
  if (const auto recipe = folder_.is_stored() ? folder_.read_recipe() : std::nullopt) adopt(*recipe);
  watchers_.emplace(Layout{recipe_, {}, folder_});
}

std::shared_ptr<source::Watcher> Workspace::watcher() {
  const std::scoped_lock guard(mutex_);
  return watchers_ ? watchers_->root() : nullptr;
}

}  // namespace lode::workspace
