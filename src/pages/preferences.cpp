#include "pages/preferences.h"

#include <fmt/core.h>

#include <algorithm>

#include "browse/boxes.h"
#include "browse/projects.h"
#include "http/url.h"
#include "pages/pages.h"
#include "pages/projects.h"

namespace lode::pages {
namespace {

using Choice = Preference::Choice;

constexpr Choice kThemes[] = {{"system", "The system's"}, {"light", "Light"}, {"dark", "Dark"}};
constexpr Choice kOrders[] = {{"relevancy", "Relevance"}, {"fullpath", "Path"}, {"lastmodtime", "Newest"}};
constexpr Choice kOnOrOff[] = {{"on", "On"}, {"off", "Off"}};

constexpr std::string_view kProjectCookie = "OpenGrokProject";

void set_cookie(const Context& context, std::string_view name, std::string_view value,
                http::Response& response) {
  constexpr int kYear = 365 * 24 * 3600;
  // One that OpenGrok left is replaced only by one with the same path.
  const std::string_view path = name.starts_with("OpenGrok") ? context.prefix : "";
  response.headers.add("Set-Cookie", fmt::format("{}={}; Path={}/; Max-Age={}; SameSite=Lax", name,
                                                 http::encoded(value), path, value.empty() ? 0 : kYear));
}

browse::Selection without_unknown(browse::Selection selection, const std::vector<browse::Project>& projects) {
  std::erase_if(selection.projects, [&](const std::string& name) {
    return std::ranges::none_of(projects, [&](const browse::Project& project) {
      return project.name == name || std::ranges::count(project.branches, name, &browse::Branch::folder) > 0;
    });
  });
  std::erase_if(selection.groups, [&](const std::string& name) {
    return std::ranges::none_of(projects, [&](const browse::Project& project) {
      return std::ranges::count(project.groups, name) > 0;
    });
  });
  return selection;
}

bool query_names_projects(const http::Fields& parameters) {
  try {
    const std::optional<query::Query> query = browse::parse_boxes(parameters);
    return query && query->uses(query::Field::Project);
  } catch (const Error&) {
    return false;  // the page tells of it
  }
}

}  // namespace

constexpr Preference kTheme{"lode-theme", "Theme", kThemes};
constexpr Preference kSorting{"OpenGrokSorting", "Order of results", kOrders};
constexpr Preference kCompletion{"lode-completion", "Completion of words", kOnOrOff};
constexpr Preference kLineNumbers{"lode-numbers", "Line numbers in the source view", kOnOrOff};

std::string_view Preference::chosen(const http::Request& request) const {
  const auto found = std::ranges::find(choices, request.cookie(cookie).value_or(""), &Choice::value);
  return (found != choices.end() ? *found : choices[0]).value;
}

void Preference::remember(const Context& context, std::string_view value, http::Response& response) const {
  if (std::ranges::count(choices, value, &Choice::value) > 0) set_cookie(context, cookie, value, response);
}

void remember_projects(const Context& context, http::Response& response) {
  if (context.has_projects() && context.request.parameters.has("nn"))
    set_cookie(context, kProjectCookie, projects_in_hand(context), response);
}

browse::Selection selection_for(const Context& context) {
  const http::Fields& parameters = context.request.parameters;
  const std::vector<browse::Project> projects = browse::projects(context);
  browse::Selection named = without_unknown(context.selection, projects);
  if (!named.projects.empty() || !named.groups.empty() || !named.branch.empty() || parameters["nn"] == "0" ||
      parameters["searchall"] == "true")
    return named;
  const std::string remembered = http::decoded(context.request.cookie(kProjectCookie).value_or(""));
  if (remembered.empty() || query_names_projects(parameters)) return named;
  return without_unknown(browse::read_selection({{"project", remembered}}), projects);
}

}  // namespace lode::pages
