#pragma once

#include <functional>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "grep/filter.h"
#include "grep/searcher.h"
#include "regex/regex.h"

namespace lode::workspace {
class Locator;
}

namespace lode::grep {

// Path compares folder by folder, and keeps the order of the request's paths. Times go from old to new.
enum class Order : uint8_t { Any, Path, Modified, Accessed, Created };

struct Request {
  // With none, each file goes to the sink unread.
  const regex::Regex* regex = nullptr;
  LineRules lines;

  // Files and folders. "-" is standard input, and "" the current folder with no "./" before its files.
  std::vector<std::string> paths{""};
  // Finds their indexes and settings. With none, all is read directly.
  workspace::Locator* locator = nullptr;
  bool refresh = true;

  // These choose among the files in folders. A file that is named is always searched.
  Filter filter;
  size_t max_depth = SIZE_MAX;
  bool no_ignore = false;
  bool version_control = false;  // go into .git and its like
  bool follow_links = false;
  bool binary = false;  // search binary files too

  bool text = false;  // a NUL is a byte like any other
  Order order = Order::Any;
  bool first_file_only = false;  // stop at the first that matches
  int output = -1;               // an open file that the results go to, and that is not searched

  std::stop_token stop;  // the search then throws Cancelled

  // Told, from any thread, of each file or folder that cannot be read. The search goes on.
  std::function<void(std::string_view message)> on_error;
};

}  // namespace lode::grep
