#include "web/site.h"

#include <fmt/core.h>

#include <chrono>

#include "base/output.h"
#include "browse/projects.h"
#include "pages/pages.h"
#include "source/path.h"
#include "web/api.h"
#include "web/guard.h"
#include "web/json.h"
#include "web/sign_in.h"

namespace lode::web {
namespace {

using browse::Route;

// Where OpenGrok's web archive is deployed, so where most bookmarks lead.
constexpr std::string_view kOldPrefix = "/source";

// It has no handler of its own, since it reports on the site.
constexpr Route kMetricsRoute{"/metrics/prometheus", nullptr, Route::Index::IfReady};

// What the pattern's `*` stands for, if it has one; none if `path` does not fit.
std::optional<std::string_view> match_route(std::string_view pattern, std::string_view path) {
  const size_t star = pattern.find('*');
  if (star == pattern.npos) return path == pattern ? std::optional<std::string_view>("") : std::nullopt;
  const std::string_view before = pattern.substr(0, star), after = pattern.substr(star + 1);
  if (after.empty() && path == before.substr(0, star - 1)) return "";
  if (path.size() < before.size() + after.size() || !path.starts_with(before) || !path.ends_with(after))
    return std::nullopt;
  return path.substr(before.size(), path.size() - before.size() - after.size());
}

bool is_api(std::string_view path) { return source::is_within(path, "/api"); }

http::Response json_error(int status, std::string_view message) {
  return Json().open('{').field("message", message).close('}').response(status);
}

}  // namespace

Site::Site(browse::Tree& tree, SiteOptions options) : tree_(tree), options_(std::move(options)) {
  for (const auto group : {pages::routes(), opengrok_routes(), search_routes(), browse_routes(), ir_routes(),
                           history_routes(), project_routes()})
    routes_.insert(routes_.end(), group.begin(), group.end());
  routes_.push_back(kMetricsRoute);
  for (const Route& route : routes_) metrics_.add_route(route.path);
}

// The one way from a request to the tree. No handler sees a snapshot that has not come through here.
void Site::with_view(const Destination& to, const std::function<void(const browse::View&)>& use) {
  tree_.read(browse::Tree::Patience::Brief, to.request.stop, use,
             browse::Caller{to.user, browse::read_selection(to.request.parameters)});
}

browse::View Site::empty_view(const Destination& to) const {
  return {
      nothing_, tree_.workspace(), to.request.stop, false, {tree_.workspace().settings().current(), to.user}};
}

// Throws http::Refusal.
void Site::sign_in(Destination& to) const {
  const auto settings = tree_.workspace().settings().reload();
  if (!settings->access || to.path == "/api/v1/system/ping" || to.path.starts_with("/static/")) return;
  to.user = user_of(to.request, *settings->access);
  const workspace::Viewer viewer(settings, to.user);
  const bool is_for_admins = to.path == kMetricsRoute.path;
  if (is_for_admins && viewer.is_admin()) return;
  if (to.user.empty() && (is_for_admins || !viewer.may_read_something()))
    throw http::Refusal(401, "sign in with your token");
  if (is_for_admins) throw http::Refusal(403, "only [access] admins may read the metrics");
}

http::Response Site::answer(const http::Request& request) {
  const auto began = std::chrono::steady_clock::now();
  const std::string_view path = request.path;
  const std::string_view prefix = source::is_within(path, kOldPrefix) ? kOldPrefix : "";
  Destination to{request, prefix, path == prefix ? "/" : path.substr(prefix.size())};
  if (is_api(to.path) && to.path.ends_with('/')) to.path.remove_suffix(1);  // as OpenGrok allows
  http::Response response;
  try {
    check_origin(request, options_.hosts);
    sign_in(to);
    response = respond(to);
  } catch (const http::Refusal& refusal) {
    response = refusal.status() == 401 && is_api(to.path)
                   ? json_error(401, refusal.what())
                   : http::plain(fmt::format("{}\n", refusal.what()), refusal.status());
  }
  if (response.status == 401) add_challenges(response);
  add_safety_headers(response);
  metrics_.record(to.route != nullptr ? to.route->path : "none", response.status,
                  std::chrono::steady_clock::now() - began);
  return response;
}

void Site::find_route(Destination& to) const {
  for (const Route& route : routes_) {
    const std::optional<std::string_view> rest = match_route(route.path, to.path);
    if (!rest || (to.route != nullptr && route.method != to.request.method)) continue;
    to.route = &route;
    to.rest = *rest;
    if (route.method == to.request.method) return;
  }
}

http::Response Site::respond(Destination& to) {
  find_route(to);
  if (to.route == nullptr) return refuse(to, 404, fmt::format("there is nothing at {}", to.request.path));
  if (to.route->method != to.request.method) {
    http::Response response = refuse(to, 405, fmt::format("{} takes {}", to.route->path, to.route->method));
    response.headers.add("Allow", to.route->method == "GET" ? "GET, HEAD" : to.route->method);
    return response;
  }
  const auto fail = [&](const std::exception& error) {
    report(fmt::format("{}: {}", to.route->path, error.what()));
    return refuse(to, 500, "the server has failed; its log says why");
  };
  try {
    return handle(to);
  } catch (const browse::NotReady& error) {
    return ask_to_wait(to, error.what());
  } catch (const browse::NotFound& error) {
    return refuse(to, 404, error.what());
  } catch (const http::Refusal& refusal) {
    return refuse(to, refusal.status(), refusal.what());
  } catch (const Cancelled&) {
    // nginx's status for a client that has left. Only the metrics see it.
    if (std::chrono::steady_clock::now() < to.request.deadline) return {.status = 499};
    return refuse(to, 503, "this took too long, and was stopped");
  } catch (const SystemError& error) {
    return fail(error);
  } catch (const CorruptData& error) {
    return fail(error);
  } catch (const Error& error) {
    return refuse(to, 400, error.what());
  } catch (const std::exception& error) {
    return fail(error);
  }
}

http::Response Site::handle(const Destination& to) {
  const Route& route = *to.route;
  const auto call = [&](const browse::View& view, bool is_ready) {
    browse::Context context = to.context(view, is_ready);
    if (!is_api(to.path)) context.selection = pages::selection_for(context);
    if (route.handle != nullptr) return route.handle(context);
    return metrics_.report(context, options_.connections ? options_.connections() : 0);
  };
  if (route.index == Route::Index::Unused)
    return call(empty_view(to), tree_.stage() > browse::Tree::Stage::Indexing);
  try {
    http::Response response;
    with_view(to, [&](const browse::View& view) { response = call(view, true); });
    return response;
  } catch (const browse::NotReady&) {
    if (route.index == Route::Index::Needed) throw;
    return call(empty_view(to), false);
  }
}

http::Response Site::refuse(const Destination& to, int status, std::string_view message) const {
  if (is_api(to.path)) return json_error(status, message);
  return pages::error_page(to.context(empty_view(to), true), status, message);
}

http::Response Site::ask_to_wait(const Destination& to, std::string_view message) const {
  http::Response response =
      is_api(to.path) ? json_error(503, message) : pages::progress_page(to.context(empty_view(to), false));
  response.headers.add("Retry-After", "2");
  return response;
}

}  // namespace lode::web
