// Projects and groups, in OpenGrok's API and our own.

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "browse/projects.h"
#include "web/api.h"
#include "web/json.h"

namespace lode::web {
namespace {

using browse::Context;
using browse::Project;
using browse::Route;

template <typename Test>
std::vector<std::string> names_where(const Context& context, const Test& is_wanted) {
  std::vector<std::string> names;
  for (const Project& project : browse::projects(context)) {
    if (is_wanted(project)) names.push_back(project.name);
  }
  return names;
}

http::Response all_names(const Context& context) {
  return Json().array(names_where(context, [](const Project&) { return true; })).response();
}

http::Response indexed_names(const Context& context) {
  return Json()
      .array(names_where(context, [](const Project& project) { return !project.branches.empty(); }))
      .response();
}

http::Response groups(const Context& context) {
  std::set<std::string> names;
  for (const Project& project : browse::projects(context))
    names.insert(project.groups.begin(), project.groups.end());
  return Json().array(names).response();
}

http::Response group_members(const Context& context) {
  const auto names = names_where(
      context, [&](const Project& project) { return std::ranges::count(project.groups, context.rest) > 0; });
  if (names.empty()) throw browse::NotFound(fmt::format("there is no group '{}'", context.rest));
  return Json().array(names).response();
}

void require_project(const Context& context) {
  if (names_where(context, [&](const Project& project) { return project.name == context.rest; }).empty())
    throw browse::NotFound(fmt::format("there is no project '{}'", context.rest));
}

http::Response project_files(const Context& context) {
  require_project(context);
  Json json;
  json.array(context.snapshot.under(context.rest) & context.snapshot.findable_files(),
             [&](index::FileId file) { json.value(from_root(context.snapshot.path(file))); });
  return json.response();
}

std::vector<std::string> repositories_of(const Context& context) {
  require_project(context);
  return context.workspace.histories().folders_in(context.snapshot, context.rest);
}

http::Response repositories(const Context& context) {
  Json json;
  return json
      .array(repositories_of(context), [&](const std::string& folder) { json.value(from_root(folder)); })
      .response();
}

http::Response repository_types(const Context& context) {
  return http::json(repositories_of(context).empty() ? "[]" : R"(["git"])");
}

http::Response describe_projects(const Context& context) {
  Json json;
  json.objects(browse::projects(context), [&](const Project& project) {
    json.field("name", project.name).key("groups").array(project.groups).field_or_null("url", project.url);
    json.field_if(project.fetched > 0, "fetched", project.fetched * 1000)
        .field_or_null("problem", project.problem);
    json.key("branches").objects(project.branches, [&](const browse::Branch& branch) {
      json.field("name", branch.name).field("folder", branch.folder);
    });
  });
  return json.response();
}

http::Response fetch(const Context& context) {
  if (!context.viewer.is_admin()) throw http::Refusal(403, "only [access] admins may ask for a fetch");
  if (context.workspace.is_read_only()) throw http::Refusal(409, "this server is read-only");
  const std::string_view wanted = context.request.parameters["project"];
  std::vector<std::string_view> names;
  for (const auto& [name, project] : context.viewer.settings().projects) {
    if (project.url.empty() || (!wanted.empty() && wanted != name)) continue;
    context.workspace.mirrors().ask_for(name);
    // A push hook's user may read nothing, and learns no name that it has not given.
    if (!wanted.empty() || context.viewer.may_read(name)) names.push_back(name);
  }
  if (names.empty() && !wanted.empty())
    throw browse::NotFound(fmt::format("there is no mirrored project '{}'", wanted));
  return Json().array(names).response(202);
}

// A browser asks for a password only when it is refused.
http::Response log_in(const Context& context) {
  if (context.viewer.settings().access && context.viewer.user().empty())
    throw http::Refusal(401, "sign in with your token");
  return http::redirect(fmt::format("{}/", context.prefix));
}

constexpr Route kProjectRoutes[] = {
    {"/api/v1/projects", all_names},
    {"/api/v1/projects/indexed", indexed_names},
    {"/api/v1/projects/*/files", project_files},
    {"/api/v1/projects/*/repositories", repositories},
    {"/api/v1/projects/*/repositories/type", repository_types},
    {"/api/v1/groups", groups},
    {"/api/v1/groups/*/allprojects", group_members},
    {"/api/lode/projects", describe_projects},
    {"/api/lode/fetch", fetch, Route::Index::Unused, "POST"},
    {"/login", log_in, Route::Index::Unused},
};

}  // namespace

std::span<const Route> project_routes() { return kProjectRoutes; }

}  // namespace lode::web
