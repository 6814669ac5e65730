// What all the outlooks on one opening of a repository share. For History's own files.
#pragma once

#include <map>
#include <mutex>

#include "history/history.h"

namespace lode::history {

struct History::Core {
  CommitTable table;
  std::vector<std::string> ref_globs;
  std::optional<source::Ref> head;
  std::vector<source::Ref> refs;                                // the branches, then the tags
  std::vector<std::pair<CommitNumber, std::string_view>> tags;  // oldest first
  std::string save_error;

  std::mutex mutex;  // guards these, which are worked out on demand
  std::map<CommitNumber, std::shared_ptr<const Order>> orders;
  std::map<std::pair<CommitNumber, PathNumber>, StoredChange> origins;
  std::map<std::pair<std::optional<CommitNumber>, Clearance>, std::shared_ptr<const Veil>> veils;  // by head
};

}  // namespace lode::history
