// The state of the index, and what the pages show of folders, files and names.

#include "browse/completion.h"
#include "browse/files.h"
#include "browse/finder.h"
#include "browse/names.h"
#include "browse/revision.h"
#include "browse/status.h"
#include "index/tagging.h"
#include "web/api.h"
#include "web/json.h"
#include "workspace/summary.h"

namespace lode::web {
namespace {

using browse::Context;
using browse::Route;

http::Response status(const Context& context) {
  constexpr std::string_view kSteps[] = {"idle", "indexing", "merging", "tagging"};
  const index::Snapshot& snapshot = context.snapshot;
  const browse::Status summary(context);
  Json json;
  json.open('{').field("version", LODE_VERSION).field("ready", context.is_ready);
  json.field("step", kSteps[static_cast<size_t>(summary.step)]);
  json.field("done", summary.done).field("total", summary.total);
  json.field("files", summary.files).field("lines", summary.lines).field("textSize", summary.text_size);
  json.field("indexSize", summary.index_size).field("updated", summary.updated / 1'000'000);
  json.field("hasDefinitions", context.is_ready && index::has_all_tags(snapshot));
  json.field_or_null("whyNoDefinitions", context.workspace.why_no_definitions(snapshot));
  json.field_or_null("settingsProblem",
                     context.viewer.is_admin() ? context.workspace.settings().problem() : "");
  return json.close('}').response();
}

http::Response skipped(const Context& context) {
  Json json;
  json.objects(workspace::skipped_entries(context.snapshot), [&](const workspace::Skipped& entry) {
    json.field("path", context.snapshot.path(entry.file)).field("reason", entry.reason);
  });
  return json.response();
}

// Suggestions are ranked as a whole, so they have no pages, and few are of use.
size_t suggestions_wanted(const Context& context) {
  constexpr size_t kMost = 200;
  const size_t count = context.request.parameters.number("count", 10);
  if (count > kMost) throw Error(fmt::format("'count' may be {} at most", kMost));
  return count;
}

http::Response complete(const Context& context) {
  const std::string_view text = context.request.parameters.required("q");
  const browse::WordAtCaret word =
      browse::word_at(text, context.request.parameters.number("caret", SIZE_MAX));
  Json json;
  json.open('{').field("field", name_of(word.field)).field("begin", word.begin).field("end", word.end);
  json.key("words").array(browse::complete(context, word.field, word.prefix, suggestions_wanted(context)));
  return json.close('}').response();
}

http::Response find(const Context& context) {
  const auto files =
      browse::find_files(context, context.request.parameters.required("q"), suggestions_wanted(context));
  Json json;
  json.objects(files, [&](const browse::FoundFile& found) {
    json.field("path", context.snapshot.path(found.file)).key("marks").array(found.marks);
  });
  return json.response();
}

void write_symbols(Json& json, const Context& context, const std::vector<browse::Symbol>& symbols) {
  json.objects(symbols, [&](const browse::Symbol& symbol) {
    json.field("name", symbol.name)
        .field("kind", symbol.kind)
        .field("path", context.snapshot.path(symbol.file));
    json.field("line", symbol.line).field_if(symbol.last_line > 0, "lastLine", symbol.last_line);
    json.field_or_null("scope", symbol.scope)
        .field_or_null("signature", symbol.signature)
        .field("text", symbol.text);
  });
}

http::Response outline(const Context& context) {
  Json json;
  write_symbols(json, context,
                browse::outline(context, context.file(context.request.parameters.required("file"))));
  return json.response();
}

http::Response name(const Context& context) {
  const http::Fields& parameters = context.request.parameters;
  const browse::NameCard card = browse::describe_name(context, parameters.required("name"),
                                                      parameters["file"], suggestions_wanted(context));
  Json json;
  json.open('{').field("definingFiles", card.defining_files).field("referringFiles", card.referring_files);
  write_symbols(json.key("definitions"), context, card.definitions);
  return json.close('}').response();
}

http::Response list(const Context& context) {
  Json json;
  json.objects(browse::list(context, context.request.parameters["in"]), [&](const browse::Entry& entry) {
    json.field("path", entry.path).field("kind", browse::kind_name(entry)).field_or_null("link", entry.link);
    json.field("files", entry.files).field("size", entry.size).field("lines", entry.lines);
    json.field("modified", entry.modified / 1'000'000);
  });
  return json.response();
}

http::Response text(const Context& context) {
  const http::Fields& parameters = context.request.parameters;
  const uint64_t first = std::max<uint64_t>(parameters.number("first", 1), 1);
  Json json;
  json.open('{').field("first", first).key("lines").open('[');
  const uint32_t total =
      browse::each_line_at(context, parameters.required("file"), parameters["revision"], first,
                           parameters.number("last", UINT64_MAX), [&](uint32_t, std::string_view line) {
                             json.value(line);
                             return true;
                           });
  return json.close(']').field("total", total).close('}').response();
}

constexpr Route kBrowseRoutes[] = {
    {"/api/lode/status", status, Route::Index::IfReady},
    {"/api/lode/skipped", skipped},
    {"/api/lode/complete", complete},
    {"/api/lode/find", find},
    {"/api/lode/outline", outline},
    {"/api/lode/name", name},
    {"/api/lode/list", list},
    {"/api/lode/text", text},
};

}  // namespace

std::span<const Route> browse_routes() { return kBrowseRoutes; }

}  // namespace lode::web
