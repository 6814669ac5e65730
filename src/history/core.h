// What all the outlooks on one opening of a repository share. For History's own files.
#pragma once

#include "history/history.h"
#include "history/memo.h"

namespace lode::history {

// The commits that one leads to, as git log lists them.
struct History::Order {
  std::vector<CommitNumber> commits;
  std::vector<uint32_t> rank;  // of each commit in that list, or kNone
};

struct History::Core {
  CommitTable table;
  std::vector<std::string> ref_globs;
  std::optional<source::Ref> head;
  std::vector<source::Ref> refs;                                // the branches, then the tags
  std::vector<std::pair<CommitNumber, std::string_view>> tags;  // oldest first
  std::string save_error;

  Memo<CommitNumber, Order> orders{16};
  Memo<CommitNumber, std::vector<Change>> merges{64};
  Memo<std::pair<CommitNumber, PathNumber>, StoredChange> origins{4096};
  Memo<std::pair<std::optional<CommitNumber>, Clearance>, Veil> veils{256};  // by head
  Memo<std::pair<CommitNumber, std::string>, std::vector<BlameSpan>> blames{
      64};  // with the repository's paths
};

}  // namespace lode::history
