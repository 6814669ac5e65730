// OpenGrok's read API.

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <set>

#include "base/wording.h"
#include "browse/boxes.h"
#include "browse/completion.h"
#include "browse/files.h"
#include "browse/names.h"
#include "browse/status.h"
#include "query/line_reader.h"
#include "query/projects.h"
#include "text/unicode.h"
#include "web/api.h"
#include "web/json.h"

namespace lode::web {
namespace {

using browse::Context;
using browse::Route;
using Clock = std::chrono::steady_clock;

constexpr size_t kSuggestions = 10;

int64_t milliseconds_since(Clock::time_point start) {
  return (Clock::now() - start) / std::chrono::milliseconds(1);
}

// Clients undo just these three to find a match's column.
void append_escaped(std::string& out, std::string_view text) {
  for (const char byte : text) {
    const char* entity = byte == '&' ? "&amp;" : byte == '<' ? "&lt;" : byte == '>' ? "&gt;" : nullptr;
    entity != nullptr ? out += entity : out += byte;
  }
}

std::string marked(const query::Line& line) {
  std::string html;
  size_t done = 0;
  for (const auto [begin, end] : line.ranges) {
    append_escaped(html, line.text.substr(done, begin - done));
    append_escaped(html += "<b>", line.text.substr(begin, end - begin));
    html += "</b>";
    done = end;
  }
  append_escaped(html, line.text.substr(done));
  return html;
}

void write_hit(Json& json, std::string_view html, std::string_view number, std::string_view tag) {
  json.open('{').field("line", html).field("lineNumber", number).field_or_null("tag", tag).close('}');
}

http::Response v1_search(const Context& context) {
  const auto began = Clock::now();
  const http::Fields& parameters = context.request.parameters;
  const browse::Paging paging{parameters.number("start", 0), parameters.number("maxresults", 125)};
  if (paging.end() > INT32_MAX) throw Error("'start' and 'maxresults' add up to too much");
  const uint64_t most_hits = parameters.number("maxhitsperfile", 0);
  const query::Query query = query_of(context);
  const browse::Results results(
      context, query, browse::find_order(parameters["sort"]).value_or(query::Order::Relevance), paging);

  Json json;
  json.open('{').field("resultCount", results.total()).key("results").open('{');
  query::LineReader reader(results.search(), {.definitions = true});
  for (const index::FileId file : results.files()) {
    json.key(from_root(context.snapshot.path(file))).open('[');
    uint64_t hits = 0;
    reader.read(file, [&](const query::Line& line) {
      write_hit(json, marked(line), std::to_string(line.number),
                line.definition != nullptr ? describe(*line.definition) : "");
      return ++hits != most_hits;
    });
    for (const query::LogHit& hit :
         results.search().log_hits(file, most_hits > 0 ? most_hits - hits : SIZE_MAX)) {
      write_hit(json, marked({.text = hit.text, .ranges = hit.ranges}), "", "");
      ++hits;
    }
    if (hits == 0) write_hit(json, "...", "", "");
    json.close(']');
  }
  json.close('}').field("startDocument", paging.start);
  json.field("endDocument", paging.start + std::max<size_t>(results.files().size(), 1) - 1);
  return json.field("time", milliseconds_since(began)).close('}').response();
}

// Java counts UTF-16 units.
size_t units_in(std::string_view text) {
  const auto is_astral = [](char byte) { return static_cast<unsigned char>(byte) >= 0xF0; };
  return text.size() - std::ranges::count_if(text, text::is_continuation) +
         std::ranges::count_if(text, is_astral);
}

size_t offset_after(std::string_view text, size_t units) {
  size_t offset = 0;
  for (size_t seen = 0; seen < units && offset < text.size();) {
    const size_t size = text::decode(text.substr(offset)).size;
    seen += units_in(text.substr(std::exchange(offset, offset + size), size));
  }
  return offset;
}

// The boxes other than `typed_in`.
std::optional<query::Query> other_boxes(const http::Fields& parameters, std::string_view typed_in) {
  http::Fields others;
  for (const auto& [name, value] : parameters) {
    if (name != typed_in) others.add(name, value);
  }
  return browse::parse_boxes(others);
}

std::set<std::string_view> projects_holding(const Context& context, const index::FileSet& files,
                                            query::Field field, const std::string& word) {
  if (!context.has_projects() || field == query::Field::Hist) return {};
  // `refs:` refuses a word that starts with a digit.
  if (field == query::Field::Refs && text::is_digit(word[0])) field = query::Field::Full;
  query::Search search(context.snapshot, query::parse(browse::quoted(word), field), files, context.stop);
  std::set<std::string_view> names;
  for (const query::ProjectFolder& folder : query::project_folders(context.snapshot)) {
    if (search.files().any(folder.begin, folder.end)) names.insert(folder.project);
  }
  return names;
}

http::Response suggest(const Context& context) {
  const auto began = Clock::now();
  const http::Fields& parameters = context.request.parameters;
  const std::string_view name = parameters.required("field");
  const std::optional<query::Field> field = query::find_field(name);
  if (!field || *field >= query::Field::Type) throw Error("'field' takes full, defs, refs, path or hist");
  const std::string_view text = parameters[name];
  const browse::WordAtCaret word =
      browse::word_at(text, offset_after(text, parameters.number("caret", SIZE_MAX)), *field);

  Json json;
  size_t score = kSuggestions;
  json.open('{').key("suggestions");
  const std::optional<query::Query> others = other_boxes(parameters, name);
  const index::FileSet files =
      others ? browse::Results(context, *others, query::Order::Path, {.count = 0}).matches()
             : context.files_under("");
  const std::vector<std::string> phrases =
      others ? browse::complete_within(context, files, word.field, word.prefix, kSuggestions)
             : browse::complete(context, word.field, word.prefix, kSuggestions);
  json.objects(phrases, [&](const std::string& phrase) {
    json.field("phrase", phrase).field("score", score--);
    json.key("projects").array(projects_holding(context, files, word.field, phrase));
  });
  // A client puts the phrase where the identifier stands in the text.
  std::string identifier = "lode";
  while (text.find(identifier) != text.npos) identifier += std::to_string(identifier.size());
  json.field("identifier", identifier);
  json.field("queryText",
             fmt::format("{}{}{}", text.substr(0, word.begin), identifier, text.substr(word.end)));
  return json.field("partialResult", false).field("time", milliseconds_since(began)).close('}').response();
}

http::Response suggest_config(const Context& /*context*/) {
  return http::json(fmt::format(
      R"({{"enabled":true,"maxResults":{},"minChars":1,"allowedProjects":null,"maxProjects":32767,)"
      R"("allowedFields":["full","defs","refs","path","hist"],"allowComplexQueries":true,"allowMostPopular":false,)"
      R"("showScores":false,"showProjects":true,"showTime":false,"timeThreshold":2000,)"
      R"("rebuildCronConfig":null,"buildTerminationTime":0,"rebuildThreadPoolSizeInNcpuPercent":0}})",
      kSuggestions));
}

bool is_text(const Context& context, index::FileId file) {
  return context.snapshot.file(file).kind == index::FileKind::Text;
}

http::Response file_content(const Context& context) {
  const index::FileId file = context.file(path_parameter(context));
  const std::string_view accepted = context.request.headers["accept"];
  const auto accepts = [&](std::string_view type) { return accepted.find(type) != accepted.npos; };
  const bool takes_bytes = accepts("application/octet-stream");
  if (is_text(context, file) && (!takes_bytes || accepts("text/plain")))
    return http::plain(context.snapshot.text(file));
  if (!takes_bytes && accepts("text/plain") && !accepts("*/*"))
    throw http::Refusal(406, "the file is not text");
  return {.type = "application/octet-stream", .file = browse::open_raw(context, file)};
}

http::Response file_genre(const Context& context) {
  const index::FileId file = context.file(path_parameter(context));
  if (!has_content(context.snapshot.file(file).kind)) throw browse::NotFound("the file is not text");
  return http::plain(is_text(context, file) ? "PLAIN" : "XREFABLE");
}

http::Response file_defs(const Context& context) {
  Json json;
  json.objects(browse::outline(context, context.file(path_parameter(context))), [&](const browse::Symbol&
                                                                                        symbol) {
    json.field("type", symbol.kind).field_or_null("signature", symbol.signature).field("text", symbol.text);
    json.field("symbol", symbol.name).field("line", symbol.line).field_or_null("namespace", symbol.scope);
    // The text is the whole line, unless that is very long.
    const bool is_whole = symbol.column <= symbol.text.size();
    const size_t column =
        is_whole ? units_in(std::string_view(symbol.text).substr(0, symbol.column)) : symbol.column;
    json.field("lineStart", column).field("lineEnd", column + units_in(symbol.name));
  });
  return json.response();
}

http::Response v1_list(const Context& context) {
  Json json;
  json.objects(browse::list(context, path_parameter(context)), [&](const browse::Entry& entry) {
    json.field("path", from_root(entry.path)).field("isDirectory", entry.is_folder);
    const bool has_lines = entry.is_folder || has_content(entry.kind);
    json.field_if(has_lines, "numLines", entry.lines).field_if(has_lines, "loc", entry.code_lines);
    json.field("date", entry.modified / 1'000'000).field_if(!entry.is_folder, "size", entry.size);
    json.field("description", nullptr).field("pathDescription", nullptr);
  });
  return json.response();
}

http::Response index_time(const Context& context) {
  const int64_t updated = browse::Status(context).updated / 1'000'000;
  return http::json(fmt::format("\"{}.{:03}+00:00\"", format_time(updated / 1000, "%FT%T"), updated % 1000));
}

http::Response ping(const Context& /*context*/) { return {}; }
http::Response version(const Context& /*context*/) { return http::plain(LODE_VERSION " (lode)"); }

constexpr Route kOpenGrokRoutes[] = {
    {"/api/v1/search", v1_search},
    {"/api/v1/suggest", suggest},
    {"/api/v1/suggest/config", suggest_config, Route::Index::Unused},
    {"/api/v1/file/content", file_content},
    {"/api/v1/file/genre", file_genre},
    {"/api/v1/file/defs", file_defs},
    {"/api/v1/list", v1_list},
    {"/api/v1/system/indextime", index_time},
    {"/api/v1/system/ping", ping, Route::Index::Unused},
    {"/api/v1/system/version", version, Route::Index::Unused},
};

}  // namespace

std::string_view path_parameter(const Context& context) {
  if (!context.request.parameters.has("path")) throw http::Refusal(406, "'path' is missing");
  return context.request.parameters["path"];
}

std::span<const Route> opengrok_routes() { return kOpenGrokRoutes; }

}  // namespace lode::web
