// The projects and branches that a view shows.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "browse/view.h"
#include "http/message.h"

namespace lode::browse {

struct Branch {
  std::string name;    // "HEAD" for a folder's own files
  std::string folder;  // the first part of its files' paths
};

struct Project {
  std::string name;
  std::vector<std::string> groups;
  std::vector<Branch> branches;  // the project's own folder is the first; none until it has files
  std::string url;               // without credentials; "" unless it is mirrored
  std::string problem;           // why it is missing or out of date; or ""
  int64_t fetched = 0;           // seconds since 1970; 0 if this process has not fetched it
  bool is_selected = false;      // by name. If none is, all are searched
};

// By name.
std::vector<Project> projects(const View& view);

// From `project`, `projects` and `group`, which may repeat and hold commas; `searchall`; and `branch`.
Selection read_selection(const http::Fields& parameters);

}  // namespace lode::browse
