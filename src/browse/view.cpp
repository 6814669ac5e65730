#include "browse/view.h"

#include <fmt/core.h>

#include <algorithm>

#include "index/tagging.h"
#include "query/projects.h"

namespace lode::browse {
namespace {

index::FileSet selected(const View& view, bool on_all_branches) {
  const Selection& selection = view.selection;
  const bool takes_all = selection.projects.empty() && selection.groups.empty();
  index::FileSet in_projects(view.snapshot.id_count()), chosen(view.snapshot.id_count());
  for (const query::ProjectFolder& folder : query::project_folders(view.snapshot)) {
    in_projects.insert(folder.begin, folder.end);
    const bool is_on_branch =
        selection.branch.empty() ? on_all_branches || folder.is_default() : folder.is_on(selection.branch);
    if ((is_on_branch && (takes_all || view.names(folder.project))) ||
        (!folder.is_default() && view.names(folder.name)))
      chosen.insert(folder.begin, folder.end);
  }
  if (takes_all && selection.branch.empty()) chosen |= view.snapshot.entries() - in_projects;
  return chosen;
}

}  // namespace

std::string_view trim_path(std::string_view path) {
  if (path == "." || path.starts_with("./")) path.remove_prefix(1);
  while (path.starts_with('/')) path.remove_prefix(1);
  while (path.ends_with('/')) path.remove_suffix(1);
  return path;
}

NarrowView::NarrowView(const View& whole, const index::FileSet& files)
    : snapshot_(whole.snapshot),
      view_{snapshot_,    whole.workspace, whole.stop, whole.has_waited_for_definitions,
            whole.viewer, whole.selection} {
  snapshot_.restrict_to((snapshot_.entries() - snapshot_.findable_files()) |= files);
}

void View::require_definitions() const {
  if (!has_waited_for_definitions && !index::has_all_tags(snapshot)) throw DefinitionsWanted();
}

index::FileId View::file(std::string_view path) const {
  const std::optional<index::FileId> found = snapshot.find(trim_path(path));
  if (found && is_findable(snapshot.file(*found).kind)) return *found;
  if ((snapshot.under(trim_path(path)) & snapshot.findable_files()).any())
    throw NotFound(fmt::format("'{}' is a folder, not a file", path));
  throw NotFound(fmt::format("there is no file '{}' in the index", path));
}

index::FileId View::text_file(std::string_view path) const {
  const index::FileId found = file(path);
  if (!has_content(snapshot.file(found).kind)) throw Error(fmt::format("'{}' is not text", path));
  return found;
}

index::FileSet View::files_under(std::string_view path, bool on_all_branches) const {
  index::FileSet files = snapshot.findable_files();
  if (trim_path(path).empty()) return has_projects() ? files & selected(*this, on_all_branches) : files;
  files &= snapshot.under(trim_path(path));
  if (!files.any()) throw NotFound(fmt::format("there is no file or folder '{}' in the index", path));
  return files;
}

bool View::names(std::string_view project) const {
  if (std::ranges::count(selection.projects, project) > 0) return true;
  const auto found = viewer.settings().projects.find(project);
  return found != viewer.settings().projects.end() &&
         std::ranges::find_first_of(found->second.groups, selection.groups) != found->second.groups.end();
}

std::shared_ptr<const history::History> View::history_of(std::string_view path) const {
  return workspace.histories().of(snapshot, path, stop);
}

bool View::has_history(std::string_view path) const { return workspace.histories().has(snapshot, path); }

}  // namespace lode::browse
