// How the server is: its status, its progress, and errors.

#include "browse/status.h"
#include "pages/handlers.h"
#include "pages/page.h"
#include "pages/pages.h"
#include "pages/projects.h"
#include "pages/wording.h"
#include "source/path.h"
#include "workspace/summary.h"

namespace lode::pages {
namespace {

using Step = index::Progress::Step;

constexpr size_t kSkippedShown = 500;

Html progress_of(const browse::Status& status) {
  const Step step = status.step;
  const uint64_t done = status.done, total = status.total;
  if (step == Step::Idle) return Html(R"(<p class="dim">Listing the files</p><progress></progress>)");
  if (total == 0) return Html("<progress></progress>");
  return Html(R"(<p class="dim">{}: {} of {}</p><progress value="{}" max="{}"></progress>)",
              step == Step::Tagging   ? "Finding definitions"
              : step == Step::Merging ? "Merging"
                                      : "Reading text",
              byte_size(done), byte_size(total), done, total);
}

void write_skipped(Page& page, const index::Snapshot& snapshot) {
  const std::vector<workspace::Skipped> skipped = workspace::skipped_entries(snapshot);
  if (skipped.empty()) return;
  page.add(R"(<h2>Not searched in full: {}</h2><div class="boxed"><table class="grid"><tbody>)",
           grouped(skipped.size()));
  for (const auto& [file, reason] : std::span(skipped).first(std::min(skipped.size(), kSkippedShown)))
    page.add(R"(<tr><td class="mono">{}</td><td class="dim">{}</td></tr>)", snapshot.path(file), reason);
  page.trust("</tbody></table></div>");
  if (skipped.size() > kSkippedShown)
    page.add(R"(<p class="dim">These are the first {}. <code>lode status --skipped</code> lists all.</p>)",
             kSkippedShown);
}

std::string_view title_of(int status) {
  switch (status) {
    case 200:
    case 400:
      return "That cannot be answered";
    case 401:
    case 403:
      return "Not allowed";
    case 404:
      return "Not found";
    default:
      return "Something went wrong";
  }
}

}  // namespace

http::Response status_page(const Context& context) {
  Page page(context, {.title = "Status - lode", .style = "sheet", .reloads = !context.is_ready});
  page.trust("<h1>Status</h1>");
  const browse::Status summary(context);
  if (!context.is_ready || summary.step != Step::Idle) page.put(progress_of(summary));
  if (!context.is_ready) return std::move(page).respond();

  const index::Snapshot& snapshot = context.snapshot;
  for (const std::string& warning :
       {workspace::ignore_warning(snapshot, snapshot.findable_files()),
        context.workspace.why_no_definitions(snapshot),
        context.viewer.is_admin() ? context.workspace.settings().problem() : ""}) {
    if (!warning.empty()) page.add(R"(<p class="hint">{}</p>)", warning);
  }
  for (const std::string& problem : context.workspace.histories().problems(snapshot, ""))
    page.add(R"(<p class="hint">{}</p>)", problem);
  const auto row = [&](std::string_view name, std::string_view value) {
    page.add("<tr><th>{}</th><td>{}</td></tr>", name, value);
  };
  page.trust(R"(<div class="boxed"><table class="grid"><tbody>)");
  row("Tree", tree_name(context));
  row("Files", grouped(summary.files));
  row("Lines", grouped(summary.lines));
  row("Text", byte_size(summary.text_size));
  if (summary.index_size > 0) row("Index", byte_size(summary.index_size));
  if (summary.updated > 0) row("Last change", format_time(summary.updated / 1'000'000'000, "%F %T UTC"));
  row("Version", LODE_VERSION);
  page.trust("</tbody></table></div>");
  page.put(project_table(context, page.links()));
  write_skipped(page, snapshot);
  return std::move(page).respond();
}

http::Response progress_page(const Context& context) {
  Page page(context, {.title = "Indexing - lode", .style = "blank", .reloads = true});
  page.add(R"(<h1>Indexing {}</h1>{}<p class="dim">This happens once. The page will go on by itself.</p>)",
           tree_name(context), progress_of(browse::Status(context)));
  return std::move(page).respond(503);
}

http::Response error_page(const Context& context, int status, std::string_view message) {
  Page page(context, {.title = title_of(status), .style = "blank"});
  const Links& links = page.links();
  // Further lines point at a column, so they must not wrap.
  const std::string_view reason = message.substr(0, message.find('\n'));
  page.add(R"(<h1>{}</h1><pre class="error"><span class="reason">{}</span>{}</pre><p>)", title_of(status),
           reason, message.substr(reason.size()));
  // A bookmark's file may have moved.
  if (const std::string_view name = source::base_name(context.rest); status == 404 && !name.empty())
    page.add(R"(<a href="{}">Look for {} elsewhere</a> · )", links.search("/find").with("name", name), name);
  page.add(R"(<a href="{}">Browse the tree</a> · <a href="{}">Help</a></p>)", links.folder(""),
           links.to("/help.jsp"));
  return std::move(page).respond(status);
}

}  // namespace lode::pages
