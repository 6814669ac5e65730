// The git history of a tree: logs, blame, and files as they were.
//
//   auto history = History::open(find_placements(root, {}).at(0), {.file = store + "/history"});
//   const CommitNumber head = history->find("HEAD").value();
//   for (const LogEntry& entry : history->log("src/main.c", head, {.count = 25}).entries) …
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "history/commit_table.h"
#include "history/placement.h"
#include "history/veil.h"

namespace lode::history {

// A set of commits, by number.
using CommitSet = std::vector<bool>;

struct LogOptions {
  size_t start = 0, count = SIZE_MAX;
  // Like git log --follow, go on into the file that this one began as a copy of. The first time for each
  // file, that costs a call to git. Renames are followed in any case.
  bool follow_copies = true;
  const CommitSet* only = nullptr;  // such as the commits that match a hist: query
};

struct LogEntry {
  Commit commit;
  std::optional<Change> change;  // in a file's log: its path there, and before
  // The tags whose last commit in this log it is, so the first releases to have it; oldest first.
  std::vector<std::string_view> tags;
};

struct LogPage {
  std::vector<LogEntry> entries;  // newest first
  size_t total = 0;               // on all pages
};

// Lines that one commit last changed. Lines count from 1.
struct BlameSpan {
  uint32_t line = 0, count = 0;
  std::optional<CommitNumber> commit;  // none for lines that are not committed
  std::string path;                    // of the file in that commit
  uint32_t original_line = 0;          // there
};

// How a History is to show its repository.
struct Outlook {
  Placement placement;
  std::string head;  // the commit to take for HEAD, or ""
  // If given, nothing tells of the rest, nor of commits to the rest alone.
  std::optional<Clearance> clearance;
  // Paths of the tree that it leaves out, though their commits show. Threads call it at once. May be empty.
  std::function<bool(std::string_view path, bool is_folder)> omits;
  std::stop_token stop;  // makes its slow calls to git throw Cancelled
};

// What a History is to hold, beside HEAD and the commits that lead there.
struct Sources {
  std::vector<std::string> ref_globs{"**"};  // of branches and tags
  std::vector<std::string> commits;          // which no ref need lead to
  // It starts from what this holds, if that is sound. With "", it is kept in memory only.
  std::string file;
  bool saves = true;
};

// One repository as it was when opened. Any thread may use it, and what it lends lasts as long as it does.
// Paths, given and returned, are those of the tree; nothing outside the placement's folder is ever shown,
// nor what a file held while it was there, or was left out.
// Calls that run git throw Error if that fails.
class History {
 public:
  // Reads the commits that the file lacks from git, on every core, and saves the result. Throws Error or
  // Cancelled.
  static std::shared_ptr<const History> open(Placement placement, const Sources& sources,
                                             const std::stop_token& stop = {});

  // The same commits, shown otherwise. It is quick, but for the first time with each clearance.
  std::shared_ptr<const History> seen_with(Outlook outlook) const;
  // Whether one was made from the other, so that a CommitSet holds for both.
  bool shares_commits_with(const History& other) const { return core_ == other.core_; }

  // Whether opening it again would give the same. Runs git.
  bool is_current() const;
  // False if its file has been damaged since: it must then be opened again.
  bool is_intact() const { return table_.is_intact(); }
  // Why the file could not be saved, or "".
  const std::string& save_error() const;

  const Placement& placement() const { return placement_; }

  // The commit that a user means by "", "HEAD", a tag, a branch, or four or more digits of an id. If HEAD's
  // is veiled, HEAD and its branch mean its stand-in.
  std::optional<CommitNumber> find(std::string_view revision) const;

  size_t commit_count() const { return table_.size(); }
  Commit commit(CommitNumber number) const;
  // Against its first parent. For a merge, this runs git.
  std::vector<Change> changes(CommitNumber number) const;

  // The commits up to `from` that changed a path. For a file, those of `git log --follow`; for a folder,
  // those of `git log --full-history --no-merges`; for the top of the repository, all of them.
  LogPage log(std::string_view path, CommitNumber from, const LogOptions& options = {}) const;

  // These run git, and give nothing if the path was not there.
  std::optional<source::TreeEntry> entry(std::string_view path, CommitNumber at) const;
  std::vector<source::TreeEntry> list(std::string_view folder, CommitNumber at) const;
  // A file's bytes, for decode_text(), or a link's target.
  std::optional<std::string> read(std::string_view path, CommitNumber at) const;
  // Every line of a file, in order. Lines from a path that is not shown go to the commit that brought the
  // file out, and those of a veiled merge to the first commit after it that is shown.
  std::vector<BlameSpan> blame(std::string_view path, CommitNumber at) const;
  // The same for `text`, which is the file as edited since `at`, such as in the work tree.
  std::vector<BlameSpan> blame_edited(std::string_view path, CommitNumber at, std::string_view text) const;

  // For hist:, gather the commits whose text has a term, then ask which files they belong to.

  // Its id, short id, date, author and message, on lines of their own. Reuses `text`.
  void searchable_text(CommitNumber number, std::string& text) const;
  // The files whose logs from `from`, through renames, hold any of `commits`; in order. Some may be gone,
  // or left out.
  std::vector<std::string> paths_holding(const CommitSet& commits, CommitNumber from) const;

 private:
  struct Core;
  struct Order;
  struct Step;

  History(std::shared_ptr<Core> core, Outlook outlook);

  bool shows(CommitNumber number) const { return !veil_ || veil_->shows_commit(number); }
  std::optional<std::string> to_tree(std::string_view repository_path, bool is_folder = false) const;
  bool place(source::TreeEntry& entry, CommitNumber at) const;
  std::optional<Change> in_tree(const Change& change) const;
  std::shared_ptr<const Order> order_from(CommitNumber from) const;
  std::vector<Step> file_steps(PathNumber path, const Order& order, bool follow_copies) const;
  std::vector<Step> folder_steps(const std::string& folder, const Order& order) const;
  StoredChange origin(const StoredChange& addition) const;
  void add_tags(const std::vector<Step>& steps, size_t start, const Order& order, LogPage& page) const;

  std::shared_ptr<Core> core_;
  const CommitTable& table_;
  Placement placement_;
  decltype(Outlook::omits) omits_;
  std::stop_token stop_;
  std::shared_ptr<const Veil> veil_;  // or null
  std::optional<CommitNumber> head_;
};

}  // namespace lode::history
