// /ir: the instructions that match a pattern, with what its names are bound to.

#include "browse/files.h"
#include "browse/hits.h"
#include "pages/bar.h"
#include "pages/handlers.h"
#include "pages/hit_list.h"
#include "pages/pattern_form.h"
#include "pages/search_form.h"
#include "pages/wording.h"
#include "text/cutting.h"

namespace lode::pages {
namespace {

constexpr size_t kHitsPerPage = 100;

void write_pattern_hit(Html& out, std::string_view file, const ir::Pattern& pattern,
                       const browse::PatternHit& hit) {
  const symbols::Definition function{.name = hit.function, .line = hit.line};
  const std::string_view line = hit.text;
  write_hit(out, file, {.number = hit.line, .text = line, .scope = &function},
            LoneLine(line, *text::find_language("llvm")).painter(), Length::Cut);
  if (hit.bindings.empty()) return;
  out.trust(R"(<span class="bindings">)");
  for (size_t i = 0; i < hit.bindings.size(); ++i)
    out.add(R"(<span class="chip"><var>{}</var> = {}</span>)", pattern.variables()[i], hit.bindings[i]);
  out.trust("</span>");
}

void write_pattern_hits(Page& page, const Context& context, std::string_view text, std::string_view folder) {
  const ir::Pattern pattern(text);
  browse::Paging paging = paging_of(context);
  if (!context.request.parameters.has("n")) paging.count = kHitsPerPage;
  const auto hits = browse::pattern_hits(context, pattern, context.files_under(folder), paging);
  page.add(R"(<div class="summary"><p class="pagetitle">{} in {}</p></div>)", counted(hits.total, "hit"),
           counted(hits.files, "file"));

  std::vector<index::FileId> files;
  for (const browse::PatternHit& hit : hits.page) {
    if (files.empty() || files.back() != hit.file) files.push_back(hit.file);
  }
  write_hit_table(page, context, page.links(), files, [&](size_t i) {
    const Url file = page.links().file(context.snapshot.path(files[i]));
    for (const auto& hit : std::ranges::equal_range(hits.page, files[i], {}, &browse::PatternHit::file))
      write_pattern_hit(page, file, pattern, hit);
  });
  page.pager(page.links().search("/ir").with("pattern", text).with("folder", folder), paging, hits.total);
}

}  // namespace

Html pattern_form(const Links& links, std::string_view folder, std::string_view pattern) {
  return Html(
      R"(<form class="pattern" action="{}/ir">{}<input type="hidden" name="folder" value="{}">)"
      R"-(<textarea name="pattern" rows="1" aria-label="Pattern" placeholder="and(add(%x, -1), %x)" )-"
      R"(spellcheck="false">{}</textarea><button class="button primary">Match</button></form>)",
      links.prefix, carried_fields(links), folder, pattern);
}

http::Response pattern_page(const Context& context) {
  const http::Fields& parameters = context.request.parameters;
  const std::string_view text = parameters["pattern"], folder = browse::trim_path(parameters["folder"]);
  const Subject subject = browse::is_folder(context, folder) ? Subject::Folder : Subject::File;

  Page page(context, {.title = "IR pattern"});
  const Url everywhere = page.links().search("/ir").with("pattern", text);
  write_bar(
      page, context,
      {.path = folder, .subject = subject, .actions = choice(everywhere, "Whole tree", folder.empty())});
  page.add(R"(<div class="sheet">{}<div id="results">)", pattern_form(page.links(), folder, text));
  int status = 200;
  try {
    if (!text::is_all_space(text)) {
      write_pattern_hits(page, context, text, folder);
    } else {
      page.add(
          R"(<p class="dim">Type a shape of instructions, or paste lines of IR. <a href="{}">Examples</a></p>)",
          page.links().to("/help.jsp").at("llvm-ir"));
    }
  } catch (const SyntaxError& error) {
    page.add(R"(<pre class="hint">{}</pre>)", error.what());
    if (!parameters.has("live")) status = 400;
  }
  page.trust("</div></div>");
  return std::move(page).respond(status);
}

}  // namespace lode::pages
