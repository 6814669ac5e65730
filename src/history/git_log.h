// Asking git about commits.
#pragma once

#include <stop_token>
#include <string>
#include <vector>

#include "history/commit_table.h"
#include "source/git.h"

namespace lode::history {

// Makes the table hold just the commits that `tips` lead to, and reads from git only those that it lacks.
void update_table(CommitTable& table, const source::Repository& repository,
                  const std::vector<std::string>& tips, const std::stop_token& stop);

// What CommitTable::boundary should be.
uint64_t shallow_boundary(const source::Repository& repository);

struct CompareOptions {
  bool renames = true;
  // If given, only where this new file came from, as git log --follow sees it: that compares it with every
  // file of `from`, which takes too long to do for every file in advance.
  std::string followed;
  std::stop_token stop;
};

// What differs between two commits.
std::vector<Change> compare(const source::Repository& repository, std::string_view from, std::string_view to,
                            const CompareOptions& options = {});

}  // namespace lode::history
