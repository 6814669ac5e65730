// A repository as someone sees it who may read only a part of it.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "history/commit_table.h"
#include "source/git.h"

namespace lode::history {

// Whether each of some folders of a repository may be seen. The innermost that holds a path decides, and a
// path that none holds may not.
using Clearance = std::map<std::string, bool, std::less<>>;

// Shows the commits that there would be if the rest had never been written: those that change a path that may
// be seen, and merges whose sides each bring some of those. Threads may share one.
class Veil {
 public:
  // Runs git if the commit `head` is not shown. The table must outlive it.
  Veil(const CommitTable& table, Clearance clearance, const source::Repository& repository,
       std::optional<CommitNumber> head);

  bool shows(std::string_view path) const;
  bool shows_path(PathNumber number) const { return paths_[number]; }
  bool shows_commit(CommitNumber number) const { return stand_ins_[number] == number; }
  // Whether something below the folder is hidden.
  bool cuts(std::string_view folder) const;

  // The commit itself, or else its newest ancestor that is shown, if any is.
  std::optional<CommitNumber> stand_in(CommitNumber number) const;
  // The oldest commit that is shown on the way from a hidden one to its descendant `tip`; or else `tip`.
  CommitNumber heir(CommitNumber hidden, CommitNumber tip) const;
  // The stand-ins of its parents.
  std::vector<CommitNumber> parents(CommitNumber number) const;

 private:
  bool leads_to(CommitNumber from, CommitNumber ancestor, std::vector<bool>& met) const;
  void find_stand_ins(std::optional<CommitNumber> kept);
  std::optional<CommitNumber> telling_merge(const source::Repository& repository, CommitNumber head) const;

  const CommitTable& table_;
  Clearance clearance_;
  std::vector<bool> paths_;
  std::vector<CommitNumber> stand_ins_;
};

}  // namespace lode::history
