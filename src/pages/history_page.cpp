// The log of a file or folder, as a page and as a feed.

#include <fmt/core.h>

#include "pages/bar.h"
#include "pages/handlers.h"
#include "pages/revision.h"
#include "pages/wording.h"
#include "text/unicode.h"

namespace lode::pages {
namespace {

using history::Change;
using history::ChangeKind;
using history::Commit;
using history::LogEntry;

constexpr size_t kFeedItems = 20;
constexpr size_t kChangesShown = 50;
constexpr size_t kTagsShown = 3;

struct Log {
  Log(const Context& context, browse::Paging paging)
      : path(browse::trim_path(context.rest)), from(Revision::named(context, path, revision_name(context))) {
    const history::LogOptions options{.start = paging.start, .count = paging.count};
    page = from.history->log(path, from.commit.number, options);
    if (page.total == 0) page = from.history->log(from.path_then(path), from.commit.number, options);
    if (page.total == 0) throw browse::NotFound(fmt::format("/{} has no history", path));
  }

  std::string_view path;
  Revision from;
  history::LogPage page;
};

Url diff_address(const Links& links, const Log& log, const Commit& commit, const Change& change) {
  if (commit.parents.empty()) return links.file(change.path).with("r", commit.id);
  return links.diff(change.old_path, log.from.history->commit(commit.parents[0]).id, change.path, commit.id);
}

void write_message(Page& page, const Log& log, const LogEntry& entry) {
  const Commit& commit = entry.commit;
  Html summary = entry.change ? Html(R"(<a class="subject" href="{}">{}</a>)",
                                     diff_address(page.links(), log, commit, *entry.change), commit.summary())
                              : Html("{}", commit.summary());
  for (const std::string_view tag : std::span(entry.tags).first(std::min(entry.tags.size(), kTagsShown)))
    summary.add(R"(<span class="chip">{}</span>)", tag);
  if (entry.change && entry.change->old_path != entry.change->path)
    summary.add(R"( <span class="dim">(was {})</span>)", entry.change->old_path);

  std::string_view body = commit.message.substr(commit.summary().size());
  body.remove_prefix(std::min(body.find_first_not_of("\r\n"), body.size()));
  page.add("<details><summary>{}</summary>", summary);
  if (!body.empty()) page.add("<pre>{}</pre>", body);
  const std::vector<Change> changes = log.from.history->changes(commit.number);
  page.trust(R"(<ul class="changes">)");
  for (const Change& change : std::span(changes).first(std::min(changes.size(), kChangesShown))) {
    page.add(R"(<li><i>{}</i> <a href="{}">{}</a></li>)",
             std::string_view("AMDRC").substr(static_cast<size_t>(change.kind), 1),
             diff_address(page.links(), log, commit, change), change.path);
  }
  if (changes.size() > kChangesShown)
    page.add("<li>and {} more</li>", grouped(changes.size() - kChangesShown));
  page.trust("</ul></details>");
}

// XML has no way to write most control characters.
std::string printable(std::string_view text) {
  std::string out;
  while (!text.empty()) {
    const auto [code, size] = text::decode(text);
    const bool is_allowed = code >= ' ' ? code < 0xFFFE || (code > 0xFFFF && code != text::kInvalid)
                                        : code == '\n' || code == '\t';
    out += is_allowed ? text.substr(0, size) : "\uFFFD";
    text.remove_prefix(size);
  }
  return out;
}

}  // namespace

http::Response history_page(const Context& context) {
  const browse::Paging paging = paging_of(context);
  const Log log(context, paging);
  const std::vector<LogEntry>& entries = log.page.entries;
  const bool is_file = !entries.empty() && entries[0].change.has_value();
  const std::string_view revision = revision_name(context);

  Page page(context, {.title = fmt::format("/{} - History", log.path)});
  const Links& links = page.links();
  write_bar(page, context,
            {.path = log.path,
             .subject = is_file ? Subject::File : Subject::Folder,
             .actions = choice(links.to("/rss/", log.path), "RSS", false)});
  page.add(
      R"(<form class="sheet log" action="{}"><div class="compare"><span class="dim">{}{}</span>{}</div>)",
      links.to("/diff/", log.path), counted(log.page.total, "commit"),
      revision.empty() ? Html()
                       : Html(R"( up to {} · <a href="{}">See all</a>)", short_id(log.from.commit),
                              links.to("/history/", log.path)),
      only_if(is_file && entries.size() > 1, R"(<button class="button primary">Compare</button>)"));
  page.add(R"(<div class="boxed"><table id="revisions" class="grid"><thead><tr><th>Revision</th>{})"
           R"(<th class="wide">Date</th><th class="wide">Author</th><th>Message</th></tr></thead><tbody>)",
           only_if(is_file, "<th>From, to</th>"));

  const http::Fields& parameters = context.request.parameters;
  const uint64_t older = parameters.number("r1", 2), newer = parameters.number("r2", 1);
  for (size_t row = 1; const LogEntry& entry : entries) {
    const Commit& commit = entry.commit;
    const std::string_view path = entry.change ? entry.change->path : log.path;
    const bool is_gone = entry.change && entry.change->kind == ChangeKind::Deleted;
    const Url then = is_gone   ? diff_address(links, log, commit, *entry.change)
                     : is_file ? links.file(path).with("r", commit.id)
                               : links.folder(path).with("r", commit.id);
    page.add(R"(<tr id="{}"><td><a class="step mono" name="{}" href="{}">{}</a></td>)", commit.id,
             short_id(commit), then, short_id(commit));
    if (is_file) {
      page.add(R"(<td><input type="radio" name="r1" value="{}" aria-label="From"{}> )"
               R"(<input type="radio" name="r2" value="{}" aria-label="To"{}></td>)",
               diff_side(path, commit.id), only_if(row == older, " checked"), diff_side(path, commit.id),
               only_if(row == newer, " checked"));
    }
    page.add(R"(<td class="dim wide">{}</td><td class="wide">{}</td><td>)", date(commit.authored),
             commit.author);
    write_message(page, log, entry);
    page.trust("</td></tr>\n");
    ++row;
  }
  page.trust("</tbody></table></div>");
  page.pager(links.to("/history/", log.path).with("r", revision), paging, log.page.total);
  page.trust("</form>");
  return std::move(page).respond();
}

http::Response history_feed(const Context& context) {
  const Log log(context, {.count = kFeedItems});
  Links links = links_for(context);
  links.prefix.insert(0, origin_of(context));

  Html feed(
      R"(<?xml version="1.0" encoding="UTF-8"?>)"
      "\n"
      R"(<rss version="2.0" xmlns:dc="http://purl.org/dc/elements/1.1/"><channel><title>Changes in /{}</title>)"
      "<link>{}</link><description>The last changes in /{}</description><generator>lode</generator>\n",
      log.path, links.to("/history/", log.path), log.path);
  for (const LogEntry& entry : log.page.entries) {
    const Commit& commit = entry.commit;
    // Readers take a description for markup, so its text is escaped twice.
    Html description("{}\n\nList of files:", commit.message);
    for (const Change& change : log.from.history->changes(commit.number))
      description.add("\n/{}", change.path);
    feed.add(R"(<item><title>{} - {}</title><link>{}</link><guid isPermaLink="false">{}</guid>)"
             "<description>{}</description><pubDate>{}</pubDate><dc:creator>{}</dc:creator></item>\n",
             short_id(commit), commit.summary(), links.to("/history/", log.path).with("r", commit.id),
             commit.id, std::move(description).take(), http::date_text(commit.authored), commit.author);
  }
  feed.trust("</channel></rss>\n");
  return {200, "text/xml; charset=utf-8", printable(std::move(feed).take())};
}

}  // namespace lode::pages
