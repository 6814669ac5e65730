#include "workspace/histories.h"

#include <fmt/core.h>
#include <sys/stat.h>

#include <algorithm>
#include <chrono>
#include <condition_variable>
#include <set>

#include "base/hash.h"
#include "history/history.h"
#include "query/projects.h"
#include "source/path.h"
#include "workspace/clearance.h"
#include "workspace/layout.h"
#include "workspace/omissions.h"

namespace lode::workspace {

using history::History;

// Where a repository shows in the index.
struct Histories::Site {
  history::Placement placement;
  std::string commit;      // "" for a work tree
  std::string key;         // names the repository, also in a copy of the index
  bool is_pinned = false;  // a submodule's commit need be on no branch
};

struct Histories::Repository {
  bool is_busy = false;  // the thread that sets this has the rest to itself
  std::condition_variable freed;
  std::optional<uint64_t> stamp;
  std::shared_ptr<const History> whole;
  std::set<std::string> pinned;

  // Guarded by the mutex:
  std::string_view failed_step;  // "read", "saved" or ""
  std::string why;
};

Histories::Histories(const index::Folder& folder, bool saves, Notify notify)
    : folder_(folder), saves_(saves), notify_(std::move(notify)) {}
Histories::~Histories() = default;

Histories::Sites Histories::find_sites(const index::Snapshot& snapshot, const std::string& top) const {
  const Layout layout{snapshot.manifest().recipe, snapshot.manifest().mounts, folder_};
  const index::Mount* mount = layout.mount_of(top);
  const std::string folder = source::join(layout.source_of(mount), mount != nullptr ? "" : top);
  struct stat status{};
  if (::stat(folder.c_str(), &status) != 0 || !S_ISDIR(status.st_mode)) return {};  // as for a copied index

  std::vector<index::File> version_control;
  for (const index::FileId id : (snapshot.under(top) - snapshot.findable_files()).members()) {
    if (const index::File file = snapshot.file(id); file.kind == index::FileKind::VersionControl)
      version_control.push_back(file);
  }
  Sites sites;
  const auto add = [&](Site site) { sites.push_back(std::make_shared<Site>(std::move(site))); };
  if (mount != nullptr && !mount->commit.empty()) {
    for (index::File file : version_control) {
      const std::string commit(source::take_until(file.note, ' '));
      const source::Repository submodule(source::join(folder, file.note));
      add({{submodule, std::string(source::parent_of(file.path)), ""},
           commit,
           source::join(mount->source, file.note),
           true});
    }
    add({{source::Repository(folder), top, ""}, mount->commit, mount->source});
    std::ranges::sort(sites, std::greater(), [](const auto& site) { return site->placement.folder; });
    return sites;
  }
  std::vector<std::string> paths;
  paths.reserve(version_control.size());
  for (const index::File& file : version_control)
    paths.emplace_back(top.empty() ? file.path : index::after_first_part(file.path));
  for (history::Placement& placement : history::find_placements(folder, paths)) {
    placement.folder = source::join(top, placement.folder);
    add({placement, "", placement.repository.git_dir()});
  }
  return sites;
}

Histories::Sites Histories::sites_in(const index::Snapshot& snapshot, std::string_view top) {
  const bool is_shown =
      snapshot.manifest().recipe.has_projects()
          ? !top.empty() && !top.starts_with('.') && snapshot.under(top).any() && !snapshot.find(top)
          : snapshot.entries().any();
  if (!is_shown) return {};
  const std::scoped_lock guard(mutex_);
  const std::pair catalogs(snapshot.manifest().base, snapshot.manifest().recent);
  if (std::exchange(catalogs_, catalogs) != catalogs) sites_.clear();
  auto found = sites_.find(top);
  if (found == sites_.end())
    found = sites_.emplace(top, find_sites(snapshot.whole(), std::string(top))).first;
  Sites sites = found->second;
  if (const index::Limits* limits = snapshot.limits())
    std::erase_if(sites, [&](const auto& site) { return is_hidden(*limits, site->placement.folder); });
  return sites;
}

Histories::Sites Histories::all_sites(const index::Snapshot& snapshot) {
  Sites sites = sites_in(snapshot, "");
  for (const query::ProjectFolder& folder : query::project_folders(snapshot))
    std::ranges::move(sites_in(snapshot, folder.name), std::back_inserter(sites));
  return sites;
}

std::shared_ptr<const Histories::Site> Histories::site_of(const index::Snapshot& snapshot,
                                                          std::string_view path) {
  if (Omissions(snapshot, folder_).has(path)) return nullptr;
  for (auto& site :
       sites_in(snapshot, snapshot.manifest().recipe.has_projects() ? index::first_part(path) : "")) {
    if (source::is_within(path, site->placement.folder)) return site;
  }
  return nullptr;
}

void Histories::update(Repository& repository, const Site& site, const std::stop_token& stop) const {
  const std::optional<uint64_t> stamp = site.placement.repository.refs_stamp();
  const std::shared_ptr<const History>& whole = repository.whole;
  const bool lacks_commit =
      site.is_pinned && repository.pinned.insert(site.commit).second && whole && !whole->find(site.commit);
  if (!whole || lacks_commit || !whole->is_intact() ||
      !((stamp && stamp == repository.stamp) || whole->is_current())) {
    history::Sources sources{.commits = {repository.pinned.begin(), repository.pinned.end()},
                             .saves = saves_};
    if (folder_.is_stored())
      sources.file = fmt::format("{}/{:016x}.history", folder_.path(), hash64(site.key));
    repository.whole = nullptr;
    repository.whole = History::open(site.placement, sources, stop);
  }
  repository.stamp = stamp;
}

// Null if it cannot be read.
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

  std::shared_ptr<const History> whole;
  std::string why;
  try {
    update(repository, site, stop);
    whole = repository.whole;
    why = whole->save_error();
  } catch (const Cancelled&) {
    throw;
  } catch (const Error& error) {
    why = error.what();
  }
  const std::scoped_lock again(mutex_);
  repository.failed_step = !whole ? "read" : why.empty() ? "" : "saved";
  if (std::exchange(repository.why, why) != why && !why.empty()) {
    notify_(fmt::format("the history in {} cannot be {}: {}", site.placement.repository.git_dir(),
                        repository.failed_step, why));
  }
  return whole;
}

// The same, as the snapshot's holder may see it.
std::shared_ptr<const History> Histories::open_for(const index::Snapshot& snapshot, const Site& site,
                                                   const std::stop_token& stop) {
  const std::shared_ptr<const History> whole = open(site, stop);
  if (!whole) return nullptr;
  const Layout layout{snapshot.manifest().recipe, snapshot.manifest().mounts, folder_};
  return whole->seen_with(
      {site.placement, site.commit,
       snapshot.limits() != nullptr ? clearance_for(*snapshot.limits(), layout, site.placement)
                                    : std::nullopt,
       std::bind_front(&Omissions::has, std::make_shared<Omissions>(snapshot, folder_)), stop});
}

// git's own words may name what is beyond the limits.
std::string Histories::problem_for(const index::Snapshot& snapshot, const Site& site) {
  const std::scoped_lock guard(mutex_);
  const auto found = repositories_.find(site.key);
  if (found == repositories_.end() || found->second->failed_step.empty()) return "";
  return fmt::format("the history of /{} cannot be {}: {}", site.placement.folder, found->second->failed_step,
                     snapshot.limits() != nullptr ? "the server's log says why" : found->second->why);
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
  if (!site) return nullptr;
  if (auto history = open_for(snapshot, *site, stop)) return history;
  throw Error(problem_for(snapshot, *site));
}

Histories::Cover Histories::covering(const index::Snapshot& snapshot, const index::FileSet& files,
                                     const std::stop_token& stop) {
  Cover cover;
  for (const auto& site : all_sites(snapshot)) {
    if (!(snapshot.under(site->placement.folder) & files).any()) continue;
    if (auto history = open_for(snapshot, *site, stop)) {
      cover.histories.push_back(std::move(history));
    } else {
      cover.gaps.push_back(problem_for(snapshot, *site));
    }
  }
  return cover;
}

void Histories::read_all(const index::Snapshot& snapshot, const std::stop_token& stop) {
  for (const auto& site : all_sites(snapshot)) {
    try {
      open(*site, stop);
    } catch (const NotReady&) {
      continue;  // another thread is at it
    }
  }
}

std::vector<std::string> Histories::problems(const index::Snapshot& snapshot, std::string_view top) {
  std::vector<std::string> found;
  for (const auto& site : sites_in(snapshot, top)) {
    if (std::string problem = problem_for(snapshot, *site); !problem.empty())
      found.push_back(std::move(problem));
  }
  return found;
}

}  // namespace lode::workspace
