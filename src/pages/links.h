#pragma once

#include <string>
#include <string_view>

#include "pages/url.h"

namespace lode::pages {

// As /diff takes it.
inline std::string diff_side(std::string_view path, std::string_view commit_id) {
  return (('/' + std::string(path)) += '@') += commit_id;
}

// The site's addresses, as one visitor is to follow them.
struct Links {
  std::string prefix;    // "" or "/source"
  std::string projects;  // to which searches keep, with commas between them; or ""
  bool has_projects = false;

  Url to(std::string_view route, std::string_view path = {}) const { return {prefix, route, path}; }
  Url file(std::string_view path) const { return to("/xref/", path); }
  Url folder(std::string_view path) const { return file(path.empty() ? "" : std::string(path) + '/'); }
  Url diff(std::string_view old_path, std::string_view old_id, std::string_view path,
           std::string_view id) const {
    return to("/diff/", path).with("r1", diff_side(old_path, old_id)).with("r2", diff_side(path, id));
  }

  // It leaves nothing to the projects that the browser remembers.
  Url search(std::string_view route = "/search") const {
    return to(route)
        .with("project", projects)
        .with("searchall", has_projects && projects.empty() ? "true" : "");
  }
  Url definition(std::string_view name) const { return search("/s").with("defs", name); }
  Url references(std::string_view name) const { return search("/s").with("refs", name); }
};

}  // namespace lode::pages
