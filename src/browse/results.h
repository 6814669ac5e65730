#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "browse/view.h"
#include "query/search.h"
#include "text/language.h"

namespace lode::browse {

struct Paging {
  size_t start = 0;
  size_t count = 25;

  size_t end() const { return start + std::min(count, SIZE_MAX - start); }
};

// One page of the files that match a query. Read their lines with query::LineReader(results.search()).
class Results {
 public:
  // Searches `folder`, which may also be one file. Throws NotFound. The view and the query must outlive it.
  Results(const View& view, const query::Query& query, query::Order order, Paging paging,
          std::string_view folder = "");

  const query::Search& search() const { return search_; }
  const index::FileSet& matches() const { return matches_; }
  // The query's own, and what could not be searched.
  const std::vector<std::string>& hints() const { return hints_; }
  size_t total() const { return total_; }
  std::span<const index::FileId> files() const { return files_; }

  // These count all matching files, and put the largest count first.
  struct LanguageCount {
    const text::Language* language;
    size_t files;
  };
  std::vector<LanguageCount> languages() const;

  // The folders just below the deepest one that holds every match.
  struct FolderCount {
    std::string_view path;  // from the root, with no last slash
    size_t files;
  };
  std::vector<FolderCount> folders() const;

 private:
  const index::Snapshot& snapshot_;
  std::vector<std::string> hints_;
  query::Search search_;
  const index::FileSet& matches_;
  size_t total_;
  std::vector<index::FileId> files_;
};

}  // namespace lode::browse
