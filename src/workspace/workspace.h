#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "index/folder.h"
#include "index/progress.h"
#include "index/snapshot.h"
#include "index/tagging.h"
#include "workspace/histories.h"
#include "workspace/intake.h"
#include "workspace/mirrors.h"
#include "workspace/replica.h"
#include "workspace/settings_file.h"
#include "workspace/survey.h"
#include "workspace/watchers.h"

namespace lode::workspace {

// What a reader needs of a snapshot.
struct Needs {
  std::vector<std::string> paths{""};  // from the root: these are to be current
  bool refresh = true;                 // if false, the index is taken as it stands
  bool definitions = false;            // wait for ctags
  bool stored_only = false;            // the caller would sooner read files itself than index them in memory
  TextFilter filter;                   // used only for a tree whose index is not kept
};

// One root and its index, which it keeps current and sound. Threads may share one.
//
// A reader never waits for another process. If it cannot store what has changed, because a writer has the
// lock or the disk is full or read-only, it indexes the changes in memory.
class Workspace {
 public:
  using Reader = std::function<void(const index::Snapshot&)>;
  using Notify = workspace::Notify;

  // A read-only one serves what has been copied into its folder, needs no tree, and is never built.
  enum class Mode : uint8_t { Writing, ReadOnly };

  // `recipe` is used unless the folder has one. If the folder is not stored, nothing is kept.
  Workspace(index::Recipe recipe, index::Folder folder, std::shared_ptr<const Settings> settings,
            Notify notify, Mode mode = Mode::Writing);

  const std::string& root() const { return root_; }
  const index::Folder& folder() const { return folder_; }
  index::Progress& progress() { return progress_; }
  bool is_read_only() const { return replica_ != nullptr; }
  SettingsFile& settings() { return settings_file_; }
  Histories& histories() { return histories_; }
  Mirrors& mirrors() { return mirrors_; }
  const Survey& survey() const { return survey_; }

  // Whatever the index remembers. Call it first.
  void insist_on(index::Recipe::Projects projects);

  // An index that has been used with [access] is served only with it. This throws Error otherwise.
  void check_guard() const;
  // Lifts that rule: for a copy, in this process, and else for good. Call it first.
  void open_to_all();

  // Calls `reader` with a snapshot that has every change made before this call. If the index proves damaged,
  // it is repaired and `reader` is called again, so one that prints must skip what it has printed. Returns
  // false, with no call, if `stored_only` cannot be met.
  bool read(const Needs& needs, const Reader& reader);

  // Why a snapshot that was read with `definitions` may lack some; or "".
  std::string why_no_definitions(const index::Snapshot& snapshot) const;

  // Fetches the mirrors and stores a complete index, waiting for any other writer. `revise` may change the
  // recipe first, and `reader` is given the result.
  void build(const std::function<void(index::Recipe&)>& revise = {}, const Reader& reader = {});

  // From now on, asks inotify what has changed instead of sweeping.
  void watch();
  std::shared_ptr<source::Watcher> watcher();  // or null

  // The upkeep that readers of a watched tree leave undone: new mounts, merging and ctags; or taking up a
  // new copy. It holds none of them up.
  void tend();

 private:
  // What to do when the index cannot be written at once.
  enum class Otherwise : uint8_t { UseMemory, WaitOrFail };

  void repairing(const std::function<void(std::optional<index::Snapshot>& in_use)>& work);
  std::optional<index::Snapshot> prepare(const Needs& needs);
  void load(bool drop_unstored = false);
  void adopt(index::Recipe recipe);
  void read_copy(const Reader& reader);

  Layout layout_of(const index::Snapshot& snapshot) const;
  std::vector<index::Mount> mounts_for_reader();
  void remount(const index::Snapshot& snapshot);
  index::Snapshot empty_snapshot() const;
  void rebuild(Otherwise otherwise);
  void start_in_memory();
  void refresh(const Needs& needs);
  bool try_to_store(const std::vector<std::string>& paths, std::vector<index::Mount>& mounts,
                    index::Changes& changes);
  std::optional<index::Snapshot> write(const index::Snapshot& before, const Layout& layout,
                                       const Settings& settings, index::Changes& changes, bool is_due);
  bool store(const index::Snapshot& before, const Layout& layout, index::Changes& changes,
             Otherwise otherwise);
  index::Snapshot tagged(const index::Snapshot& snapshot, Otherwise otherwise);
  Descriptor lock(index::Folder::Lock which, Otherwise otherwise) const;

  const std::string root_;
  const index::Folder folder_;
  const Notify notify_;
  index::Progress progress_;
  SettingsFile settings_file_;
  Histories histories_;
  Mirrors mirrors_;
  Survey survey_;
  index::Tagger tagger_;
  const std::unique_ptr<Replica> replica_;  // or null
  bool is_open_to_all_ = false;
  mutable std::atomic<bool> has_said_unwritable_ = false;

  std::mutex mutex_;                          // guards the rest
  std::shared_ptr<const Settings> settings_;  // by which files are read
  index::Recipe recipe_;
  std::optional<index::Recipe::Projects> insisted_;
  std::optional<index::Manifest> stored_;   // as it was last read or written
  std::optional<index::Snapshot> current_;  // that, and perhaps changes in memory; none if it must be rebuilt
  std::string why_rebuild_;
  bool may_salvage_ = true;
  bool is_partial_ = false;  // it was begun in memory, and has only the paths that readers have needed
  std::optional<Watchers> watchers_;
  std::vector<std::string> unswept_{""};  // where current_ may be out of date, beside what the watcher says
  std::vector<std::string> unstored_;     // where it may differ from stored_
};

}  // namespace lode::workspace
