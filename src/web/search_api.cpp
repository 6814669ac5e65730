// What `lode search`, `lode lines` and `lode grep` answer.

#include "browse/boxes.h"
#include "browse/corrections.h"
#include "browse/hits.h"
#include "query/line_reader.h"
#include "web/api.h"
#include "web/json.h"

namespace lode::web {
namespace {

using browse::Context;
using browse::Route;

void write_text(Json& json, uint64_t line, std::string_view text, std::span<const regex::Range> ranges,
                bool is_context) {
  json.field("line", line).field("text", text).field("context", is_context).key("ranges");
  json.array(ranges,
             [&](regex::Range range) { json.open('[').value(range.begin).value(range.end).close(']'); });
}

query::LineReader reader_for(const Context& context, const query::Search& search) {
  const auto [before, after] = browse::read_surround(context.request.parameters);
  return query::LineReader(search, {before, after, true});
}

// Writes a file's fields, with no more than `most` of the lines that match.
void write_file(Json& json, const Context& context, const query::Search& search, query::LineReader& reader,
                index::FileId file, uint64_t most) {
  json.field("path", context.snapshot.path(file)).field("language", context.snapshot.language(file).name);
  json.key("lines").open('[');
  uint64_t matches = 0;
  reader.read(file, [&](const query::Line& line) {
    if (!line.is_context && ++matches > most) return false;
    if (most == 0) return true;
    write_text(json.open('{'), line.number, line.text, line.ranges, line.is_context);
    json.field_or_null("scope", line.scope != nullptr ? line.scope->name : "");
    json.field_or_null("kind", line.definition != nullptr ? line.definition->kind : "").close('}');
    return true;
  });
  json.close(']').field("more", matches > most).key("commits");
  json.objects(search.log_hits(file, most),
               [&](const query::LogHit& hit) { write_commit(json, hit.commit); });
}

http::Response search(const Context& context) {
  const http::Fields& parameters = context.request.parameters;
  const query::Query query = query_of(context);
  const browse::Paging paging = paging_of(context, 25);
  const uint64_t most_lines = parameters.number("lines", 10);
  const browse::Results results(context, query, browse::read_order(parameters), paging, parameters["in"]);

  Json json;
  json.open('{').field("query", to_string(query)).key("hints").array(results.hints());
  json.field("total", results.total()).field_if(paging.end() < results.total(), "next", paging.end());
  query::LineReader reader = reader_for(context, results.search());
  json.key("files").objects(results.files(), [&](index::FileId file) {
    write_file(json, context, results.search(), reader, file, most_lines);
  });
  json.key("languages").objects(results.languages(), [&](const auto& count) {
    json.field("name", count.language->name).field("files", count.files);
  });
  json.key("folders").objects(results.folders(), [&](const auto& count) {
    json.field("path", count.path).field("files", count.files);
  });
  const auto corrections =
      results.total() == 0 ? browse::did_you_mean(context, query) : std::vector<browse::Correction>();
  json.key("corrections").objects(corrections, [&](const browse::Correction& correction) {
    json.field("field", name_of(correction.field))
        .field("typed", correction.typed)
        .key("words")
        .array(correction.words);
  });
  return json.close('}').response();
}

http::Response lines(const Context& context) {
  const query::Query query = query_of(context);
  const std::string_view path = context.request.parameters.required("file");
  const index::FileId file = context.file(path);
  const browse::Results results(context, query, query::Order::Path, {}, path);
  query::LineReader reader = reader_for(context, results.search());
  Json json;
  write_file(json.open('{').field("query", to_string(query)), context, results.search(), reader, file,
             UINT64_MAX);
  return json.close('}').response();
}

http::Response grep(const Context& context) {
  const browse::Paging paging = paging_of(context, 100);
  const auto hits = browse::grep_hits(context, browse::read_grep_query(context.request.parameters), paging);
  Json json;
  json.open('{').field("total", hits.total).field("files", hits.files);
  json.field_if(paging.end() < hits.total, "next", paging.end());
  json.key("lines").objects(hits.page, [&](const browse::GrepLine& line) {
    write_text(json.field("path", context.snapshot.path(line.file)), line.line, line.text, line.ranges,
               line.is_context);
  });
  return json.close('}').response();
}

constexpr Route kSearchRoutes[] = {
    {"/api/lode/search", search}, {"/api/lode/lines", lines}, {"/api/lode/grep", grep}};

}  // namespace

std::span<const Route> search_routes() { return kSearchRoutes; }

query::Query query_of(const Context& context) {
  std::optional<query::Query> query = browse::parse_boxes(context.request.parameters);
  if (!query) throw Error("no query given");
  return std::move(*query);
}

browse::Paging paging_of(const Context& context, size_t usual_count) {
  return {context.request.parameters.number("start", 0),
          context.request.parameters.number("count", usual_count)};
}

}  // namespace lode::web
