// /find: files by a few letters of their paths.

#include "browse/finder.h"
#include "pages/handlers.h"
#include "pages/page.h"
#include "pages/search_form.h"

namespace lode::pages {
namespace {

void write_marked(Html& out, std::string_view path, std::span<const uint32_t> marks) {
  size_t at = 0;
  for (auto mark = marks.begin(); mark != marks.end();) {
    const size_t begin = *mark;
    size_t end = begin;
    for (; mark != marks.end() && *mark == end; ++mark) ++end;
    out.add("{}<b>{}</b>", path.substr(at, begin - at), path.substr(begin, end - begin));
    at = end;
  }
  out.put(path.substr(at));
}

}  // namespace

http::Response finder_page(const Context& context) {
  constexpr size_t kMost = 30;
  const std::string_view typed = context.request.parameters["name"];
  Page page(context, {.title = "Go to a file", .style = "sheet"});
  page.add(R"(<h1>Go to a file</h1>{}<div class="found">)", finder_form(page.links(), typed));
  if (!typed.empty()) {
    const std::vector<browse::FoundFile> found = browse::find_files(context, typed, kMost);
    for (const auto& [file, marks] : found) {
      const std::string_view path = context.snapshot.path(file);
      page.add(R"(<a class="step" href="{}"><span>)", page.links().file(path));
      write_marked(page, path, marks);
      page.trust("</span></a>");
    }
    if (found.empty()) page.trust(R"(<p class="dim">No path has those letters in that order.</p>)");
    if (found.size() == kMost) page.add(R"(<p class="dim">These are the likeliest {}.</p>)", kMost);
  }
  page.trust("</div>");
  return std::move(page).respond();
}

}  // namespace lode::pages
