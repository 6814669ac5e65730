#pragma once

#include <string>
#include <string_view>

#include "browse/results.h"
#include "browse/route.h"
#include "pages/html.h"
#include "pages/links.h"

namespace lode::pages {

using browse::Context;

Links links_for(const Context& context);

// What people call the tree: the name of its folder, or of the settings file that lists its projects.
std::string_view tree_name(const Context& context);

// "http://localhost:8080", for the few addresses that are read away from the site.
std::string origin_of(const Context& context);

// A whole page. It starts with the header that all share, and the caller adds what is its own.
class Page : public Html {
 public:
  struct Options {
    std::string_view title;
    std::string_view style;   // the classes of its <main>
    std::string_view folder;  // to which the search box offers to keep
    bool shows_query = true;  // /diff gives `full` another meaning
    bool focuses_search = false;
    bool reloads = false;  // every second
  };

  Page(const Context& context, const Options& options);

  const Links& links() const { return links_; }

  void notice(const Html& message) { add(R"(<p class="notice">{}</p>)", message); }

  // Links to the other pages of `total` items. `first` is the address of the first.
  void pager(const Url& first, browse::Paging paging, size_t total);

  http::Response respond(int status = 200) &&;

 private:
  void write_head(const Options& options);
  void write_dialogs();

  const Context& context_;
  Links links_;
};

// From `n` and `start`. As in OpenGrok, a malformed value gives the default.
browse::Paging paging_of(const Context& context);

}  // namespace lode::pages
