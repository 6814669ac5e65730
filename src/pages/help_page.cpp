// The home page and the help, whose examples are links that run them.

#include <algorithm>
#include <span>

#include "browse/projects.h"
#include "pages/assets.h"
#include "pages/bar.h"
#include "pages/handlers.h"
#include "pages/listing.h"
#include "pages/projects.h"
#include "pages/wording.h"

namespace lode::pages {
namespace {

struct Example {
  std::string_view text, meaning;
};

constexpr Example kFirstExamples[] = {
    {"defs:main", "Where a name is defined"},
    {"refs:size", "Where code uses it"},
    {R"("out of memory")", "A phrase, however it is spaced"},
    {"re:/FIXME|TODO/", "Any regular expression"},
    {"deprecated in:comment", "Only in comments, strings or code"},
    {"error path:*.h -path:test", "Only in some files"},
};

constexpr Example kWords[] = {
    {"mutex lock", "Files that hold both words, in any case"},
    {R"("out of memory")", "A phrase. Spacing does not count, and it may cross lines"},
    {"skb->len", "Punctuation makes a phrase too"},
    {R"("open file"~3)", "Words that are near each other"},
    {"lock OR mutex", "Either"},
    {"malloc -free", "One without the other"},
    {"(read OR write) buffer", "A group"},
    {"alloc*", "A wildcard: * is any characters, and ? is one"},
    {"/dma_(un)?map/", "A regex for one whole word"},
    {"recieve~", "Words within two edits"},
    {"Buffer case:yes", "In just that case"},
};

constexpr Example kFields[] = {
    {"defs:main", "Definitions"},
    {"defs:Parser::parse", "Definitions within a scope"},
    {"defs:open kind:function", "Definitions of one kind"},
    {"refs:size", "Uses in code, and not in comments or strings"},
    {"TODO in:comment", "Only in comments; or in:string, or in:code"},
    {R"(text:"1 << 31")", "Exactly those characters"},
    {R"(re:/^static \w+ init/)", "A regex over lines, as in ripgrep"},
    {"path:src/**/*.h", "Files by a glob, or by the words of their paths"},
    {"main type:python", "Files in one language"},
};

constexpr Example kPatterns[] = {
    {"and(add(%x, -1), %x)", "A shape. A name stands for the same value wherever it recurs"},
    {"select(icmp slt(%a, %b), %a, %b)", "Predicates and flags follow the instruction's name"},
    {"%p = phi where reduction(%p), depth(%p) >= 2", "Conditions on loops, uses and types"},
    {"%m = add i8 %x, 255  %r = and i8 %m, %x", "Pasted IR"},
};

void write_examples(Html& out, std::span<const Example> examples, const Url& search,
                    std::string_view parameter) {
  out.trust("<table><tbody>");
  for (const auto& [text, meaning] : examples) {
    out.add(R"(<tr><td><a class="mono example" href="{}">{}</a></td><td>{}</td></tr>)",
            Url(search).with(parameter, text), text, meaning);
  }
  out.trust("</tbody></table>");
}

}  // namespace

http::Response home_page(const Context& context) {
  std::vector<browse::Entry> entries = browse::list(context, "");
  uint64_t files = 0, lines = 0, size = 0;
  for (const browse::Entry& entry : entries) {
    files += entry.is_folder ? entry.files : index::is_findable(entry.kind);
    lines += entry.lines;
    size += entry.size;
  }

  Page page(
      context,
      {.title = std::string(tree_name(context)) + " - lode", .style = "sheet home", .focuses_search = true});
  const Links& links = page.links();
  page.add(R"(<h1>{}</h1><p class="dim">{} · {} · {} · <a href="{}">Browse</a> · <a href="{}">Help</a> · )"
           R"(<a href="{}">Status</a> · <a href="{}">Settings</a></p><div class="examples">)",
           tree_name(context), counted(files, "file"), counted(lines, "line"), byte_size(size),
           links.folder(""), links.to("/help.jsp"), links.to("/status.jsp"), links.to("/settings.jsp"));
  for (const auto& [text, meaning] : kFirstExamples)
    page.add(R"(<a class="example" href="{}"><code>{}</code>{}</a>)", links.search().with("q", text), text,
             meaning);
  page.trust("</div>");
  write_listing(page, context, "", std::move(entries));
  // Of plain folders, that table would only repeat the listing.
  const auto has_more_to_tell = [](const browse::Project& project) {
    return !project.url.empty() || !project.problem.empty() || !project.groups.empty() ||
           project.branches.size() > 1;
  };
  if (std::ranges::any_of(browse::projects(context), has_more_to_tell))
    page.put(project_table(context, links));
  return std::move(page).respond();
}

http::Response help_page(const Context& context) {
  Page page(context, {.title = "Help - lode", .style = "sheet prose help"});
  const Url search = page.links().search();
  page.trust(
      "<h1>Help</h1><p>A file matches as a whole, and the lines shown are those that hold a word of the "
      "query. The top of each results page says how the query was read.</p><h2>Words and phrases</h2>");
  write_examples(page, kWords, search, "q");
  page.trust("<h2>Fields</h2>");
  write_examples(page, kFields, search, "q");
  page.add(
      R"(<h2 id="llvm-ir">LLVM IR</h2><p>The <a href="{}">pattern box</a> finds instructions by their shape. )"
      R"(In a query, <code>ir:"…"</code> holds a pattern.</p>)",
      page.links().search("/ir"));
  write_examples(page, kPatterns, page.links().search("/ir"), "pattern");
  page.trust("<h2>Keys</h2>").trust(find_asset("keys.html")->bytes);
  return std::move(page).respond();
}

}  // namespace lode::pages
