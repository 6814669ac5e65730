// "Lines Matching": every line of one file that holds a term of the query, whole.

#include "browse/boxes.h"
#include "pages/bar.h"
#include "pages/handlers.h"
#include "pages/hit_list.h"
#include "pages/wording.h"
#include "source/path.h"

namespace lode::pages {

http::Response more_page(const Context& context) {
  const index::FileId file = context.file(context.rest);
  const std::string_view path = context.snapshot.path(file);
  const std::optional<query::Query> query = browse::parse_boxes(context.request.parameters);
  if (!query) throw Error("there is no query to match lines against");
  const browse::Results results(context, *query, query::Order::Path, {}, path);

  Page page(context, {.title = "Lines Matching - " + std::string(path), .folder = source::parent_of(path)});
  const Url address = page.links().file(path);
  write_bar(page, context, {.path = path, .actions = action(address, "file", "Whole file")});
  page.add(
      R"(<div id="more"><p class="summary"><span class="pagetitle">Lines Matching <span class="bold">{}</span>)"
      "</span></p><pre>",
      query::to_string(*query));
  size_t count = 0;
  query::LineReader reader(results.search(), {.definitions = true});
  reader.read(file, [&](const query::Line& line) {
    write_hit(page, address, line, painter_of(reader), Length::Whole);
    ++count;
    return true;
  });
  for (const query::LogHit& hit : results.search().log_hits(file)) {
    write_log_hit(page, page.links(), path, hit);
    ++count;
  }
  page.add(R"(</pre><p class="dim">{}</p></div>)", counted(count, "line"));
  return std::move(page).respond();
}

}  // namespace lode::pages
