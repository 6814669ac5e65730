#include "pages/bar.h"

#include "pages/projects.h"
#include "pages/revision.h"
#include "pages/wording.h"
#include "source/path.h"

namespace lode::pages {

void write_bar(Page& page, const Context& context, const Bar& bar) {
  const Links& links = page.links();
  const auto crumb = [&](std::string_view path, std::string_view name) {
    const bool is_file = path == bar.path && bar.subject == Subject::File;
    const bool is_parent = path != bar.path && path == source::parent_of(bar.path);
    page.add(R"(<a href="{}"{}>{}</a>)",
             (is_file ? links.file(path) : links.folder(path)).with("r", bar.revision),
             only_if(is_parent, R"( data-key="u")"), name);
  };
  page.add(R"(<div class="bar" id="Masthead">{}<nav class="crumbs" aria-label="Path"><span>)",
           branch_switcher(context, links, bar.path));
  crumb("", tree_name(context));
  for (std::string_view rest = bar.path; !rest.empty();) {
    const std::string_view name = source::take_until(rest, '/');
    page.trust("/");
    crumb({bar.path.begin(), name.end()}, name);
  }
  page.add(R"(</span></nav>{}<div class="actions">{}</div></div>)", bar.middle, bar.actions);
}

Html action(const Url& url, std::string_view icon_name, std::string_view label, std::string_view key,
            bool is_current) {
  return Html(
      R"(<a class="button" href="{}" aria-label="{}" data-key="{}"{}>{}<span class="wide">{}</span></a>)",
      url, label, key, only_if(is_current, R"( aria-current="page")"), icon(icon_name), label);
}

Html choice(const Url& url, std::string_view label, bool is_chosen) {
  return Html(R"(<a class="button" href="{}"{}>{}</a>)", url, only_if(is_chosen, R"( aria-current="true")"),
              label);
}

Html quick_links(const Context& context, const Links& links, std::string_view path, Subject subject,
                 std::string_view revision) {
  Html out;
  const auto link = [&](Url url, std::string_view title, std::string_view letter) {
    out.add(R"(<a href="{}" title="{}" tabindex="-1">{}</a>)", url.with("r", revision), title, letter);
  };
  if (context.has_history(path)) {
    link(links.to("/history/", path), "History", "H");
    if (subject == Subject::File) link(links.file(path).with("a", "true"), "Annotate", "A");
  }
  if (subject == Subject::File) link(links.to("/download/", path), "Download", "D");
  return out;
}

}  // namespace lode::pages
