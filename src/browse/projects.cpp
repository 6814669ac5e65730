#include "browse/projects.h"

#include <algorithm>
#include <map>

#include "query/projects.h"
#include "source/git_url.h"
#include "source/path.h"

namespace lode::browse {
namespace {

std::vector<std::string> names_in(const http::Fields& parameters,
                                  std::initializer_list<std::string_view> keys) {
  std::vector<std::string> names;
  for (const std::string_view key : keys) {
    for (std::string_view value : parameters.all(key)) {
      if (value.find(',') != value.npos) names.emplace_back(value);  // a folder's name may have one
      while (!value.empty()) names.emplace_back(source::take_until(value, ','));
    }
  }
  return names;
}

}  // namespace

std::vector<Project> projects(const View& view) {
  if (!view.has_projects()) return {};
  std::map<std::string_view, Project> named;
  for (const query::ProjectFolder& folder : query::project_folders(view.snapshot)) {
    Project& project = named[folder.project];
    project.branches.push_back({std::string(folder.branch), std::string(folder.name)});
    project.is_selected |= view.names(folder.project) || view.names(folder.name);
    if (const auto failure = view.snapshot.find(std::string(folder.name) + '/'))
      project.problem = view.snapshot.file(*failure).note;
  }
  for (const auto& [name, settings] : view.viewer.settings().projects) {
    if (!view.viewer.may_read(name)) continue;
    Project& project = named[name];
    project.groups = settings.groups;
    if (settings.url.empty()) continue;
    const workspace::Mirrors::Status status = view.workspace.mirrors().status(name);
    project.url = source::public_url(settings.url);
    project.fetched = status.fetched;
    if (!status.problem.empty()) project.problem = status.problem;
  }

  std::vector<Project> list;
  for (auto& [name, project] : named) {
    project.name = name;
    if (project.problem.empty()) project.problem = view.workspace.survey().problem(project.name);
    if (const auto problems = view.workspace.histories().problems(view.snapshot, name);
        project.problem.empty() && !problems.empty())
      project.problem = problems[0];
    list.push_back(std::move(project));
  }
  return list;
}

Selection read_selection(const http::Fields& parameters) {
  Selection selection{.branch = std::string(parameters["branch"])};
  if (parameters["searchall"] == "true") return selection;
  selection.projects = names_in(parameters, {"project", "projects", "projects[]"});
  selection.groups = names_in(parameters, {"group"});
  return selection;
}

}  // namespace lode::browse
