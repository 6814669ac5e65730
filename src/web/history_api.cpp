// Logs, blame and diffs, in OpenGrok's API and our own.

#include <fmt/core.h>

#include <map>

#include "browse/revision.h"
#include "web/api.h"
#include "web/json.h"

namespace lode::web {
namespace {

using browse::Context;
using browse::Revision;
using browse::Route;
using history::Commit;

std::string author_of(const Commit& commit) { return fmt::format("{} <{}>", commit.author, commit.email); }

http::Response opengrok_history(const Context& context) {
  const http::Fields& parameters = context.request.parameters;
  const std::string_view path = browse::trim_path(path_parameter(context));
  const browse::Paging paging{parameters.number("start", 0), parameters.number("max", 1000)};
  const bool with_files = parameters.flag("withFiles");
  context.files_under(path);
  const auto history = context.history_of(path);
  if (!history || !history->find("")) return {.status = 204};
  const Revision from = Revision::named(context, path, "");
  const history::LogPage page = from.history->log(path, from.commit.number, {paging.start, paging.count});
  if (page.total == 0) return {.status = 204};

  Json json;
  json.open('{').key("entries").objects(page.entries, [&](const history::LogEntry& entry) {
    const Commit& commit = entry.commit;
    std::string tags;
    for (const std::string_view tag : entry.tags) (tags += tags.empty() ? "" : ", ") += tag;
    json.field("revision", commit.id)
        .field("date", commit.authored * 1000)
        .field("author", author_of(commit));
    json.field_or_null("tags", tags).field("message", commit.message).key("files");
    json.array(with_files ? from.history->changes(commit.number) : std::vector<history::Change>(),
               [&](const history::Change& change) { json.value(from_root(change.path)); });
  });
  return json.field("start", paging.start)
      .field("count", paging.count)
      .field("total", page.total)
      .close('}')
      .response();
}

http::Response opengrok_annotation(const Context& context) {
  const std::string_view path = browse::trim_path(path_parameter(context));
  const browse::Blame blame(context, path, context.request.parameters["revision"]);
  const history::History& history = *blame.at.history;
  const history::LogPage log = history.log(blame.at.path_then(path), blame.at.commit.number);
  std::map<history::CommitNumber, size_t> versions;
  for (size_t version = log.total; const history::LogEntry& entry : log.entries)
    versions[entry.commit.number] = version--;

  Json json;
  json.open('[');
  for (const history::BlameSpan& span : blame.spans) {
    const Commit commit = span.commit ? history.commit(*span.commit) : Commit{.author = "Not Committed Yet"};
    const std::string description =
        span.commit ? fmt::format("changeset: {}\nsummary: {}\nuser: {}\ndate: {}", commit.id,
                                  commit.summary(), author_of(commit), commit.day())
                    : "";
    const std::string version = span.commit ? fmt::format("{}/{}", versions[commit.number], log.total) : "";
    for (uint32_t line = 0; line < span.count; ++line) {
      json.open('{').field("revision", commit.id).field("author", commit.author);
      json.field("description", description).field("version", version).close('}');
    }
  }
  return json.close(']').response();
}

http::Response log(const Context& context) {
  constexpr std::string_view kKinds[] = {"added", "modified", "deleted", "renamed", "copied"};
  const std::string_view path = browse::trim_path(context.request.parameters["in"]);
  const browse::Paging paging = paging_of(context, 25);
  const Revision from = Revision::named(context, path, context.request.parameters["revision"]);
  const history::LogPage page = from.history->log(path, from.commit.number, {paging.start, paging.count});
  Json json;
  json.open('{').field("total", page.total).field_if(paging.end() < page.total, "next", paging.end());
  json.key("commits").objects(page.entries, [&](const history::LogEntry& entry) {
    write_commit(json, entry.commit);
    json.field("message", entry.commit.message).key("tags").array(entry.tags).key("changes");
    json.objects(from.history->changes(entry.commit.number), [&](const history::Change& change) {
      json.field("kind", kKinds[static_cast<size_t>(change.kind)])
          .field("path", change.path)
          .field("oldPath", change.old_path);
    });
  });
  return json.close('}').response();
}

http::Response blame(const Context& context) {
  const http::Fields& parameters = context.request.parameters;
  const browse::Blame found(context, browse::trim_path(parameters.required("file")), parameters["revision"]);
  Json json;
  json.objects(found.spans, [&](const history::BlameSpan& span) {
    json.field("line", span.line).field("count", span.count).key("commit");
    if (!span.commit) return void(json.value(nullptr));
    write_commit(json.open('{'), found.at.history->commit(*span.commit));
    json.close('}');
  });
  return json.response();
}

http::Response diff(const Context& context) {
  const http::Fields& parameters = context.request.parameters;
  return http::plain(browse::unified_diff(context, browse::trim_path(parameters.required("file")),
                                          parameters["from"], parameters["to"]));
}

constexpr Route kHistoryRoutes[] = {
    {"/api/v1/history", opengrok_history},
    {"/api/v1/annotation", opengrok_annotation},
    {"/api/lode/log", log},
    {"/api/lode/blame", blame},
    {"/api/lode/diff", diff},
};

}  // namespace

std::span<const Route> history_routes() { return kHistoryRoutes; }

void write_commit(Json& json, const Commit& commit) {
  json.field("id", commit.id).field("author", commit.author).field("email", commit.email);
  json.field("date", commit.authored * 1000).field("summary", commit.summary());
}

}  // namespace lode::web
