#include "workspace/survey.h"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <set>

#include "source/path.h"
#include "source/work_tree.h"
#include "workspace/mirrors.h"

namespace lode::workspace {
namespace {

namespace fs = std::filesystem;
using index::Mount;

// git allows no `~` in a ref's name.
std::string folder_name(std::string_view project, std::string branch) {
  std::ranges::replace(branch, '/', '~');
  return fmt::format("{}@{}", project, branch);
}

std::set<std::string> top_folders(const index::Recipe& recipe) {
  source::GlobList excludes;
  for (const std::string& pattern : recipe.rules.excludes) excludes.add(pattern);
  std::set<std::string> names;
  std::error_code ignored;
  for (const fs::directory_entry& entry : fs::directory_iterator(recipe.root, ignored)) {
    const std::string name = entry.path().filename();
    if (!name.starts_with('.') && entry.is_directory(ignored) &&
        excludes.judge(name, true) != source::Verdict::Named)
      names.insert(name);
  }
  return names;
}

// A link to a project that the settings describe would show it again, without its allow list.
void drop_aliases(const index::Recipe& recipe, const Settings& settings,
                  std::map<std::string, Mount>& mounts) {
  for (const auto& [name, project] : settings.projects) {
    std::error_code ignored;
    const std::string folder =
        fs::canonical(project.path.empty() ? source::join(recipe.root, name) : project.path, ignored);
    if (folder.empty() || (project.path.empty() && !project.allow)) continue;
    std::erase_if(mounts, [&](const auto& named) {
      return !settings.projects.contains(named.second.project) &&
             source::is_within(named.second.source, folder);
    });
  }
}

}  // namespace

std::vector<Mount> Survey::mounts(const Layout& earlier, const Settings& settings) {
  if (!earlier.recipe.has_projects()) return {};
  std::set<std::string> names = top_folders(earlier.recipe);
  for (const auto& [name, project] : settings.projects) names.insert(name);

  const std::scoped_lock guard(mutex_);
  const ProjectSettings unlisted;
  std::map<std::string, Mount> found;
  std::map<std::string, std::string> problems;
  for (const std::string& name : names) {
    const auto listed = settings.projects.find(name);
    try {
      // Tags come last, so one wins over a branch of its name, as in git.
      for (const Mount& mount :
           examine(earlier, name, listed != settings.projects.end() ? listed->second : unlisted))
        found[mount.name] = mount;
    } catch (const Error& error) {
      problems[name] = error.what();
      if (problem(name) != error.what()) notify_(fmt::format("project {}: {}", name, error.what()));
      for (const Mount& mount : earlier.mounts) {
        if (mount.project == name) found[mount.name] = mount;
      }
    }
  }
  drop_aliases(earlier.recipe, settings, found);
  const std::scoped_lock problems_guard(problems_mutex_);
  problems_ = std::move(problems);
  std::vector<Mount> sorted;
  sorted.reserve(found.size());
  for (auto& [name, mount] : found) sorted.push_back(std::move(mount));
  return sorted;
}

std::vector<Mount> Survey::examine(const Layout& layout, const std::string& name,
                                   const ProjectSettings& project) {
  Mount own{.name = name, .project = name, .is_listed = project.is_listed()};
  const std::string under_root = source::join(layout.recipe.root, name);
  if (!project.url.empty()) {
    own.source = Mirrors::path_of(name, project);
    if (std::error_code ignored; !fs::exists(layout.source_of(&own), ignored)) return {};
  } else if (project.path.empty() && layout.recipe.projects == index::Recipe::Projects::Listed) {
    throw Error("it needs a path or a url");
  } else {
    own.source = source::real_path(project.path.empty() ? under_root : project.path);
  }

  const std::string folder = source::real_path(layout.source_of(&own));
  const std::optional<source::Repository> repository = source::Repository::at(folder);
  const bool is_bare = repository && repository->git_dir() == folder;
  std::vector<Mount> mounts;
  if (!is_bare && !project.url.empty()) return mounts;  // its first fetch has failed
  if (!is_bare && folder != under_root) mounts.push_back(own);
  if (!is_bare && project.branches.empty()) return mounts;
  if (!repository)
    throw Error(fmt::format("{} has no branches, as it is not the top of a git repository", folder));

  const Refs& refs = refs_of(name, *repository, project);
  if (!is_bare) own.source = repository->git_dir();
  const std::string submodules = repository->submodules_stamp();
  const auto add = [&](const source::Ref& ref, std::string mount_name) {
    mounts.push_back(
        {std::move(mount_name), name, ref.name, own.source, ref.commit, own.is_listed, submodules});
  };
  if (is_bare && refs.head) add(*refs.head, name);
  for (const source::Ref& ref : refs.chosen) {
    if (!is_bare || ref != refs.head) add(ref, folder_name(name, ref.name));
  }
  return mounts;
}

const Survey::Refs& Survey::refs_of(const std::string& name, const source::Repository& repository,
                                    const ProjectSettings& project) {
  Refs& refs = refs_[{name, repository.git_dir()}];
  const std::optional<uint64_t> stamp = repository.refs_stamp();
  if (stamp && stamp == refs.stamp && project.branches == refs.globs) return refs;
  refs = {stamp, project.branches, repository.default_ref(),
          project.branches.empty() ? std::vector<source::Ref>() : repository.refs(project.branches)};
  return refs;
}

std::string Survey::problem(const std::string& project) const {
  const std::scoped_lock guard(problems_mutex_);
  const auto found = problems_.find(project);
  return found != problems_.end() ? found->second : "";
}

}  // namespace lode::workspace
