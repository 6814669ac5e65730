#include "workspace/histories.h"

#include <fmt/core.h>
#include <sys/stat.h>

#include <algorithm>
#include <chrono>
#include <condition_variable>

#include "base/hash.h"
#include "history/history.h"
#include "query/projects.h"
#include "source/path.h"
#include "workspace/layout.h"

namespace lode::workspace {

using history::History;

// Where a repository shows in the index.
struct Histories::Site {
  history::Placement placement;
  std::string commit;  // "" for a work tree
  std::string key;     // names the repository, also in a copy of the index
  size_t entries = 0;  // in its project, with none hidden
};

struct Histories::Repository {
  bool is_busy = false;  // the thread that sets this has the rest to itself
  std::condition_variable freed;
  std::optional<uint64_t> stamp;
  std::shared_ptr<const History> whole;
  std::map<std::pair<std::string, std::string>, std::shared_ptr<const History>>
      placed;  // by folder and commit
};

Histories::Histories(const index::Folder& folder, bool saves) : folder_(folder), saves_(saves) {}
Histories::~Histories() = default;

Histories::Sites Histories::find_sites(const index::Snapshot& snapshot, const std::string& top) const {
  const Layout layout{snapshot.manifest().recipe, snapshot.manifest().mounts, folder_};
  const index::Mount* mount = layout.mount_of(top);
  const std::string folder = source::join(layout.source_of(mount), mount != nullptr ? "" : top);
  struct stat status{};
  if (::stat(folder.c_str(), &status) != 0 || !S_ISDIR(status.st_mode)) return {};  // as for a copied index
  const size_t entries = snapshot.under(top).count();
  if (mount != nullptr && !mount->commit.empty())
    return {std::make_shared<Site>(
        Site{{source::Repository(folder), top, ""}, mount->commit, mount->source, entries})};

  std::vector<std::string> version_control;
  for (const index::FileId id : (snapshot.under(top) - snapshot.findable_files()).members()) {
    if (const index::File file = snapshot.file(id); file.kind == index::FileKind::VersionControl)
      version_control.emplace_back(top.empty() ? file.path : index::after_first_part(file.path));
  }
  Sites sites;
  for (history::Placement& placement : history::find_placements(folder, version_control)) {
    placement.folder = source::join(top, placement.folder);
    sites.push_back(std::make_shared<Site>(Site{placement, "", placement.repository.git_dir(), entries}));
  }
  return sites;
}

Histories::Sites Histories::sites_in(const index::Snapshot& snapshot, std::string_view top) {
  // A project or tree that is partly hidden has no history, which would tell of that part too.
  const bool is_shown =
      snapshot.manifest().recipe.has_projects()
          ? !top.empty() && !top.starts_with('.') && snapshot.under(top).any() && !snapshot.find(top)
          : snapshot.entries().any() && !snapshot.hides_files();
  if (!is_shown) return {};
  const std::scoped_lock guard(mutex_);
  const std::pair catalogs(snapshot.manifest().base, snapshot.manifest().recent);
  if (std::exchange(catalogs_, catalogs) != catalogs) sites_.clear();
  auto found = sites_.find(top);
  if (found == sites_.end()) {
    const index::Snapshot whole =
        snapshot.hides_files()
            ? index::Snapshot(snapshot.manifest(), snapshot.base(), snapshot.recent(), snapshot.segments())
            : snapshot;
    found = sites_.emplace(top, find_sites(whole, std::string(top))).first;
  }
  const Sites& sites = found->second;
  const bool is_partly_hidden =
      snapshot.hides_files() && !sites.empty() && snapshot.under(top).count() != sites[0]->entries;
  return is_partly_hidden ? Sites() : sites;
}

Histories::Sites Histories::all_sites(const index::Snapshot& snapshot) {
  Sites sites = sites_in(snapshot, "");
  for (const query::ProjectFolder& folder : query::project_folders(snapshot))
    std::ranges::move(sites_in(snapshot, folder.name), std::back_inserter(sites));
  return sites;
}

std::shared_ptr<const Histories::Site> Histories::site_of(const index::Snapshot& snapshot,
                                                          std::string_view path) {
  for (auto& site :
       sites_in(snapshot, snapshot.manifest().recipe.has_projects() ? index::first_part(path) : "")) {
    if (source::is_within(path, site->placement.folder)) return site;
  }
  return nullptr;
}

void Histories::update(Repository& repository, const Site& site, const std::stop_token& stop) const {
  const std::optional<uint64_t> stamp = site.placement.repository.refs_stamp();
  if (repository.whole && ((stamp && stamp == repository.stamp) || repository.whole->is_current())) {
    repository.stamp = stamp;
    return;
  }
  const std::string file =
      folder_.is_stored() ? fmt::format("{}/{:016x}.history", folder_.path(), hash64(site.key)) : "";
  repository.whole = History::open(site.placement, file, {"**"}, stop, saves_);
  repository.stamp = stamp;
  repository.placed.clear();
}

std::shared_ptr<const History> Histories::open(const Site& site, const std::stop_token& stop) {
  constexpr std::chrono::seconds kPatience(1);
  std::unique_lock guard(mutex_);
  std::unique_ptr<Repository>& slot = repositories_[site.key];
  if (!slot) slot = std::make_unique<Repository>();
  Repository& repository = *slot;
  if (!repository.freed.wait_for(guard, kPatience, [&] { return !repository.is_busy; }))
    throw NotReady("the history is being read");
  repository.is_busy = true;
  guard.unlock();
  const std::unique_ptr<Repository, std::function<void(Repository*)>> release(
      &repository, [this](Repository* held) {
        const std::scoped_lock again(mutex_);
        held->is_busy = false;
        held->freed.notify_one();
      });

  update(repository, site, stop);
  std::shared_ptr<const History>& placed = repository.placed[{site.placement.folder, site.commit}];
  if (!placed) placed = repository.whole->placed(site.placement, site.commit);
  return placed;
}

bool Histories::has(const index::Snapshot& snapshot, std::string_view path) {
  return site_of(snapshot, path) != nullptr;
}

std::vector<std::string> Histories::folders_in(const index::Snapshot& snapshot, std::string_view project) {
  std::vector<std::string> folders;
  for (const auto& site : sites_in(snapshot, project)) folders.push_back(site->placement.folder);
  std::ranges::sort(folders);
  return folders;
}

std::shared_ptr<const History> Histories::of(const index::Snapshot& snapshot, std::string_view path,
                                             const std::stop_token& stop) {
  const auto site = site_of(snapshot, path);
  return site ? open(*site, stop) : nullptr;
}

query::Histories Histories::covering(const index::Snapshot& snapshot, const index::FileSet& files,
                                     const std::stop_token& stop) {
  query::Histories histories;
  for (const auto& site : all_sites(snapshot)) {
    if ((snapshot.under(site->placement.folder) & files).any()) histories.push_back(open(*site, stop));
  }
  return histories;
}

std::vector<std::string> Histories::read_all(const index::Snapshot& snapshot, const std::stop_token& stop) {
  std::vector<std::string> problems;
  for (const auto& site : all_sites(snapshot)) {
    try {
      open(*site, stop);
    } catch (const Cancelled&) {
      throw;
    } catch (const NotReady&) {
      continue;  // another thread is at it
    } catch (const Error& error) {
      problems.push_back(fmt::format("cannot read the history in {}: {}",
                                     site->placement.repository.git_dir(), error.what()));
    }
  }
  return problems;
}

}  // namespace lode::workspace
