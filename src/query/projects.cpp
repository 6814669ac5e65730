#include "query/projects.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "query/clause.h"
#include "query/word_test.h"
#include "query/words.h"

namespace lode::query {
namespace {

using index::FileId;
using index::FileSet;

class ProjectClause : public Clause {
 public:
  ProjectClause(const index::Snapshot& snapshot, const Node& term) : files_(snapshot.id_count()) {
    const WordTest test(term.whole, term.ignores_case());
    std::vector<std::string_view> names;
    for (const ProjectFolder& folder : project_folders(snapshot)) {
      if (term.field == Field::Project) {
        split_path(folder.project, names);
        names.push_back(folder.project);
      } else {
        names = {folder.branch, folder.is_default() ? "HEAD" : folder.branch};
      }
      if (std::ranges::any_of(names, [&](std::string_view name) { return test.accepts(name); }))
        files_.insert(folder.begin, folder.end);
    }
  }

  void narrow(FileSet& files) const override { files &= files_; }
  FileSet matches(const FileSet& within) const override { return within & files_; }
  Cost cost() const override { return Cost::Postings; }

 private:
  FileSet files_;
};

bool has_branches(const index::Snapshot& snapshot) {
  return std::ranges::any_of(snapshot.manifest().mounts,
                             [](const index::Mount& mount) { return mount.name != mount.project; });
}

}  // namespace

std::vector<ProjectFolder> project_folders(const index::Snapshot& snapshot) {
  std::vector<ProjectFolder> folders;
  const FileSet& entries = snapshot.entries();
  const size_t size = snapshot.manifest().recipe.has_projects() ? entries.size() : 0;
  for (size_t id = entries.next(0, size), end = 0; id < size; id = entries.next(end, size)) {
    const std::string_view path = snapshot.path(id), name = index::first_part(path);
    const bool is_folder = name.size() < path.size();
    end = is_folder ? snapshot.end_of_folder(name) : id + 1;
    const index::Mount* mount = index::mount_of(snapshot.manifest().mounts, name);
    const bool is_left_out = mount == nullptr && path.size() == name.size() + 1;
    if (!is_folder || is_left_out || name.starts_with('.')) continue;
    ProjectFolder& folder = folders.emplace_back(ProjectFolder{name, name, "HEAD", FileId(id), FileId(end)});
    if (mount != nullptr) folder.project = mount->project;
    if (mount != nullptr && !mount->branch.empty()) folder.branch = mount->branch;
  }
  return folders;
}

FileSet default_branches(const index::Snapshot& snapshot, FileSet files) {
  if (!has_branches(snapshot)) return files;
  FileSet further(files.size());
  for (const ProjectFolder& folder : project_folders(snapshot)) {
    if (!folder.is_default()) further.insert(folder.begin, folder.end);
  }
  FileSet rest = files - further;
  return rest.any() ? rest : files;
}

FileSet without_repeats(const index::Snapshot& snapshot, FileSet files) {
  if (!has_branches(snapshot)) return files;
  std::map<std::string_view, std::vector<ProjectFolder>> projects;
  for (const ProjectFolder& folder : project_folders(snapshot)) {
    if (files.any(folder.begin, folder.end)) projects[folder.project].push_back(folder);
  }
  for (const auto& [project, folders] : projects) {
    if (folders.size() == 1) continue;
    std::set<std::tuple<uint64_t, uint64_t, std::string_view>> seen;
    for (const ProjectFolder& folder : folders) {
      for (size_t id = files.next(folder.begin, folder.end); id < folder.end;
           id = files.next(id + 1, folder.end)) {
        const index::File file = snapshot.file(id);
        // A blob's stamp holds its id.
        const auto [one, other] =
            has_content(file.kind) ? std::pair<uint64_t, uint64_t>(file.content.number, file.content.segment)
                                   : std::pair(snapshot.stamp(id).inode, snapshot.stamp(id).size);
        if (!seen.emplace(one, other, index::after_first_part(file.path)).second) files.erase(id);
      }
    }
  }
  return files;
}

std::unique_ptr<Clause> make_project_clause(const Context& context, const Node& term) {
  if (!context.snapshot.manifest().recipe.has_projects())
    throw Error(
        fmt::format("{}: needs an index with projects; see `lode index --projects`", name_of(term.field)));
  return std::make_unique<ProjectClause>(context.snapshot, term);
}

}  // namespace lode::query
