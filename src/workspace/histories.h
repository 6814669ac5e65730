#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "index/folder.h"
#include "index/snapshot.h"
#include "query/history_clause.h"
#include "workspace/settings_file.h"

namespace lode::workspace {

// What is asked for is still being built.
class NotReady : public Error {
 public:
  using Error::Error;
};

// The history of each repository in a workspace, kept in the index's folder and read when first needed.
// It shares no lock with the text. Threads may share one.
//
// Its calls know only of what their snapshot shows, and give histories that show no more. They throw NotReady
// if another thread is long at work on the same repository. Each new problem goes to `notify`.
class Histories {
 public:
  Histories(const index::Folder& folder, bool saves, Notify notify);
  ~Histories();

  // Whether of() would give one. Runs no git.
  bool has(const index::Snapshot& snapshot, std::string_view path);

  // Where a project's repositories are.
  std::vector<std::string> folders_in(const index::Snapshot& snapshot, std::string_view project);

  // That of the repository which holds `path`, or null. Its paths are the snapshot's, and on a branch its
  // HEAD is the commit that the snapshot has. Throws Error if it cannot be read.
  std::shared_ptr<const history::History> of(const index::Snapshot& snapshot, std::string_view path,
                                             const std::stop_token& stop = {});

  // Those that hold any of `files`, and why any of them is missing.
  struct Cover {
    query::Histories histories;
    std::vector<std::string> gaps;
  };
  Cover covering(const index::Snapshot& snapshot, const index::FileSet& files,
                 const std::stop_token& stop = {});

  // Brings each up to date.
  void read_all(const index::Snapshot& snapshot, const std::stop_token& stop = {});

  // Why those in a top-level folder ("" without projects) could not be read or saved, the last time.
  std::vector<std::string> problems(const index::Snapshot& snapshot, std::string_view top);

 private:
  struct Site;
  struct Repository;
  using Sites = std::vector<std::shared_ptr<const Site>>;

  Sites sites_in(const index::Snapshot& snapshot, std::string_view top);
  Sites find_sites(const index::Snapshot& snapshot, const std::string& top) const;
  Sites all_sites(const index::Snapshot& snapshot);
  std::shared_ptr<const Site> site_of(const index::Snapshot& snapshot, std::string_view path);
  std::shared_ptr<const history::History> open(const Site& site, const std::stop_token& stop);
  std::shared_ptr<const history::History> open_for(const index::Snapshot& snapshot, const Site& site,
                                                   const std::stop_token& stop);
  std::string problem_for(const index::Snapshot& snapshot, const Site& site);
  void update(Repository& repository, const Site& site, const std::stop_token& stop) const;

  const index::Folder& folder_;
  const bool saves_;
  const Notify notify_;

  std::mutex mutex_;
  std::pair<index::PartId, index::PartId> catalogs_;  // for which the sites were found
  std::map<std::string, Sites, std::less<>> sites_;   // by project folder; under "" without projects
  std::map<std::string, std::unique_ptr<Repository>> repositories_;
};

}  // namespace lode::workspace
