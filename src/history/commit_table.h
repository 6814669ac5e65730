#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "base/mapping.h"
#include "history/commit.h"

namespace lode::history {

using PathNumber = uint32_t;

struct StoredChange {
  ChangeKind kind;
  PathNumber path, old_path;
  CommitNumber commit;
};

// The commits of a repository and what each changed, as flat arrays. A merge changes nothing, as in git log.
// The texts, which are nine tenths of it, stay in the file once they have been saved.
class CommitTable {
 public:
  // Nothing if the file is missing, damaged or of another version.
  static std::optional<CommitTable> load(const std::string& file);
  // Replaces the file atomically. Throws SystemError.
  void save(const std::string& file);
  // Whether so much has been added that writing the file beats asking git for it again.
  bool is_worth_saving() const;
  // False if its file has been damaged since it was loaded or saved.
  bool is_intact() const { return !file_ || file_->is_intact(); }

  // Its parents must have been added.
  void add(const Commit& commit, const std::vector<Change>& changes);
  // Builds what the look-ups by id and path need. Call it after adding.
  void finish();

  size_t size() const { return rows_.size() - 1; }
  Commit commit(CommitNumber number) const;
  std::string_view id(CommitNumber number) const;
  int64_t committed(CommitNumber number) const { return rows_[number].committed; }
  std::span<const CommitNumber> parents(CommitNumber number) const;
  std::span<const StoredChange> changes(CommitNumber number) const;
  Change expand(const StoredChange& change) const;

  // The commits whose ids start so.
  std::span<const CommitNumber> starting(std::string_view id_start) const;
  std::optional<CommitNumber> find(std::string_view whole_id) const;

  size_t path_count() const { return path_starts_.size(); }
  std::string_view path(PathNumber number) const { return &paths_[path_starts_[number]]; }
  std::optional<PathNumber> find_path(std::string_view name) const;
  // Those that start with `start`, in byte order.
  std::span<const PathNumber> paths_from(std::string_view start) const;
  // Each change whose path or old path this is.
  std::vector<StoredChange> changes_to(PathNumber number) const;

  // A hash of the commits at which a shallow clone is cut off: the table holds only while that does.
  uint64_t boundary = 0;

 private:
  struct Row {
    int64_t authored = 0, committed = 0;
    uint64_t text = 0;  // where the commit's part of each array starts; the next row says where it ends
    uint32_t parents = 0, changes = 0;
  };

  static void each_stored_array(auto& table, const auto& visit);
  std::string_view texts_of(CommitNumber number) const;
  PathNumber intern(const std::string& name);

  std::vector<Row> rows_{Row()};
  std::vector<CommitNumber> parents_;
  std::vector<StoredChange> changes_;
  std::vector<char> paths_;  // each ending in NUL
  std::vector<uint64_t> path_starts_;
  std::vector<CommitNumber> by_id_;
  std::vector<PathNumber> by_path_;

  // For each commit its id, author, email and message, each ending in NUL.
  std::string_view saved_texts_;
  std::vector<char> added_texts_;
  std::unique_ptr<Mapping> file_;  // or null
  size_t saved_count_ = 0;

  std::unordered_map<std::string, PathNumber> added_paths_;  // until finish()
  std::vector<uint32_t> postings_, posting_starts_;          // for each path, its places in changes_
};

}  // namespace lode::history
