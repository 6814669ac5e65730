// A folder's listing, and its README.

#include <fmt/core.h>

#include <algorithm>

#include "pages/bar.h"
#include "pages/handlers.h"
#include "pages/listing.h"
#include "pages/markdown.h"
#include "pages/revision.h"
#include "pages/wording.h"
#include "source/path.h"
#include "text/unicode.h"

namespace lode::pages {
namespace {

using browse::Entry;

constexpr size_t kLargestReadme = 128 << 10;

struct Column {
  std::string_view name, title, style;
  uint64_t (*value)(const Entry&);  // the largest goes first
};
constexpr Column kColumns[] = {
    {"date", "Date", "figure wide", [](const Entry& entry) -> uint64_t { return entry.modified; }},
    {"size", "Size", "figure", [](const Entry& entry) { return entry.size; }},
    {"lines", "Lines", "figure", [](const Entry& entry) { return entry.lines; }},
    {"loc", "LOC", "figure wide", [](const Entry& entry) { return entry.code_lines; }},
};

void write_entry(Page& page, const Context& context, const Entry& entry, std::string_view revision) {
  const Links& links = page.links();
  const bool is_link = entry.kind == index::FileKind::Link && !entry.is_folder;
  page.add(R"(<tr{}><td>{}</td><td><a class="step" href="{}">{}{}</a>)",
           only_if(entry.is_folder, R"( class="folder")"),
           icon(entry.is_folder ? "folder"
                : is_link       ? "link"
                                : "file"),
           (entry.is_folder ? links.folder(entry.path) : links.file(entry.path)).with("r", revision),
           entry.name, only_if(entry.is_folder, "/"));
  if (!entry.link.empty()) page.add(R"( <span class="dim">→ {}</span>)", entry.link);
  if (entry.kind == index::FileKind::Special)
    page.add(R"( <span class="dim">{}</span>)", context.snapshot.file(entry.file).note);
  if (entry.is_folder && entry.files > 0)
    page.add(R"( <span class="count wide">{}</span>)", counted(entry.files, "file"));

  const bool is_read = entry.is_folder || index::is_findable(entry.kind);
  const Subject subject = entry.is_folder ? Subject::Folder : Subject::File;
  page.add(R"(</td><td class="q wide">{}</td><td class="figure wide">{}</td><td class="figure">{}</td>)"
           R"(<td class="figure">{}</td><td class="figure wide">{}</td></tr>)"
           "\n",
           is_read ? quick_links(context, links, entry.path, subject, revision) : Html(),
           entry.modified != 0 ? date(entry.modified / 1'000'000'000) : Html(),
           is_read && (entry.size > 0 || !entry.is_folder) ? byte_size(entry.size) : "",
           entry.lines > 0 ? grouped(entry.lines) : "", entry.lines > 0 ? grouped(entry.code_lines) : "");
}

// They borrow from `tree`.
std::vector<Entry> entries_of(const std::vector<source::TreeEntry>& tree) {
  using Kind = source::TreeEntry::Kind;
  std::vector<Entry> entries;
  entries.reserve(tree.size());
  for (const source::TreeEntry& item : tree) {
    entries.push_back({.path = item.path,
                       .name = source::base_name(item.path),
                       .is_folder = item.kind == Kind::Folder || item.kind == Kind::Submodule,
                       .kind = item.kind == Kind::Link ? index::FileKind::Link : index::FileKind::Text,
                       .size = item.size});
  }
  std::ranges::sort(entries, {}, [](const Entry& entry) { return std::pair(!entry.is_folder, entry.name); });
  return entries;
}

const Entry* find_readme(const std::vector<Entry>& entries) {
  for (const std::string_view name : {"readme.md", "readme.markdown", "readme", "readme.txt", "readme.rst"}) {
    for (const Entry& entry : entries) {
      if (!entry.is_folder && entry.kind == index::FileKind::Text && entry.size <= kLargestReadme &&
          std::ranges::equal(entry.name, name, {}, text::to_lower))
        return &entry;
    }
  }
  return nullptr;
}

void write_readme(Page& page, const Entry& readme, std::string_view text, std::string_view revision) {
  page.add(R"(<section class="boxed"><header><a href="{}">{}</a></header>)",
           page.links().file(readme.path).with("r", revision), readme.name);
  if (text::detect_language(readme.path, "").name == "markdown") {
    page.add(R"(<article class="readme prose">{}</article>)", render_markdown(text));
  } else {
    page.add("<pre class=\"readme\">\n{}</pre>", text);
  }
  page.trust("</section>");
}

}  // namespace

void write_listing(Page& page, const Context& context, std::string_view folder, std::vector<Entry> entries,
                   std::string_view revision) {
  const std::string_view order = context.request.parameters["order"];
  const Url address = page.links().folder(folder).with("r", revision);
  page.add(
      R"(<div class="boxed"><table id="dirlist" class="grid"><thead><tr><th></th><th><a href="{}">Name</a></th>)"
      R"(<th class="wide"></th>)",
      address);
  for (const Column& column : kColumns) {
    if (column.name == order)
      std::ranges::sort(entries, {},
                        [&](const Entry& entry) { return std::pair(~column.value(entry), entry.name); });
    page.add(R"(<th class="{}"><a href="{}"{}>{}</a></th>)", column.style,
             Url(address).with("order", column.name),
             only_if(column.name == order, R"( aria-current="true")"), column.title);
  }
  page.trust("</tr></thead><tbody>");
  for (const Entry& entry : entries) write_entry(page, context, entry, revision);
  page.trust("</tbody></table></div>");
}

http::Response folder_page(const Context& context) {
  const std::string_view path = browse::trim_path(context.rest);
  const std::optional<Revision> revision = Revision::asked_for(context, path);
  const std::string_view id = revision ? revision->commit.id : "";
  const auto tree =
      revision ? revision->history->list(path, revision->commit.number) : std::vector<source::TreeEntry>();
  const std::vector<Entry> entries = revision ? entries_of(tree) : browse::list(context, path);

  Page page(context, {.title = fmt::format("/{} - lode cross reference", path), .folder = path});
  Html actions;
  if (context.has_history(path))
    actions = action(page.links().to("/history/", path).with("r", id), "history", "History", "H");
  write_bar(page, context, {.path = path, .subject = Subject::Folder, .revision = id, .actions = actions});
  if (revision) {
    const bool is_still_there = browse::is_folder(context, path);
    page.notice(
        revision_notice(*revision, is_still_there ? page.links().folder(path) : std::optional<Url>()));
  }

  page.trust(R"(<div class="sheet">)");
  write_listing(page, context, path, entries, id);
  if (const Entry* readme = find_readme(entries)) {
    const std::optional<std::string> text =
        revision ? browse::text_of(context, readme->path, revision->read(readme->path).value_or(""))
                 : context.snapshot.text(readme->file);
    if (text) write_readme(page, *readme, *text, id);
  }
  page.trust("</div>");
  return std::move(page).respond();
}

}  // namespace lode::pages
