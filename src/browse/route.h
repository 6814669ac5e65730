// What the pages and the API give to the site.
#pragma once

#include <string_view>

#include "browse/view.h"
#include "http/message.h"

namespace lode::browse {

struct Context : View {
  const http::Request& request;
  std::string_view prefix;  // "" or "/source": every link starts with it
  std::string_view rest;    // what the route's `*` stands for, decoded
  bool is_ready = true;     // if false, the first index is being built and the snapshot is empty
};

// Handlers may throw. NotFound is a 404, http::Refusal its own status, SystemError a 500, and any other
// Error a 400.
struct Route {
  enum class Index : uint8_t {
    Needed,   // until there is one, the site answers with its progress
    IfReady,  // see Context::is_ready
    Unused,   // the snapshot is empty
  };

  std::string_view path;  // "/search", "/projects/*/files" or "/xref/*", which "/xref" matches too
  http::Response (*handle)(const Context&);
  Index index = Index::Needed;
  std::string_view method = "GET";
};

}  // namespace lode::browse
