// /raw and /download: a file's bytes, which no browser is to run.

#include <fmt/core.h>

#include "browse/files.h"
#include "pages/handlers.h"
#include "pages/revision.h"
#include "source/path.h"
#include "text/words.h"

namespace lode::pages {
namespace {

constexpr int64_t kSecond = 1'000'000'000;

// Pages, scripts, styles and XML are left out, so that no browser has a reason to run one.
constexpr std::pair<std::string_view, std::string_view> kMediaTypes[] = {
    {"text/plain", "txt text log"},
    {"text/markdown", "md markdown"},
    {"text/csv", "csv"},
    {"text/x-c", "c h cc cpp cxx hh hpp"},
    {"text/x-java-source", "java"},
    {"text/x-python", "py"},
    {"application/x-sh", "sh"},
    {"application/json", "json"},
    {"application/yaml", "yaml yml"},
    {"application/pdf", "pdf"},
    {"application/zip", "zip"},
    {"application/java-archive", "jar war"},
    {"application/x-tar", "tar"},
    {"application/gzip", "gz tgz"},
    {"application/x-bzip2", "bz2"},
    {"application/x-xz", "xz"},
    {"application/zstd", "zst"},
    {"image/png", "png"},
    {"image/jpeg", "jpg jpeg"},
    {"image/gif", "gif"},
    {"image/webp", "webp"},
    {"image/bmp", "bmp"},
    {"image/tiff", "tif tiff"},
};

std::string_view media_type(std::string_view name) {
  const size_t dot = name.rfind('.');
  for (const auto& [type, extensions] : kMediaTypes) {
    if (dot != name.npos && text::words::contains(extensions, text::fold(name.substr(dot + 1)))) return type;
  }
  return "application/octet-stream";
}

// A date cannot tell two changes in one second apart, so a tag counts first.
bool client_has(const http::Request& request, std::string_view tag, int64_t modified) {
  if (request.headers.has("if-none-match")) return request.headers["if-none-match"] == tag;
  const std::optional<int64_t> since = http::read_date(request.headers["if-modified-since"]);
  return since && *since >= modified;
}

http::Response bytes_of(const browse::Context& context, std::string_view type) {
  const std::string_view path = browse::trim_path(context.rest);
  http::Response response{.type = std::string(type)};
  int64_t modified = 0;  // seconds since 1970
  std::string tag;
  if (const std::optional<Revision> revision = Revision::asked_for(context, path)) {
    response.body = revision->bytes(path);
    modified = revision->commit.committed;
    tag = fmt::format(R"("{}")", revision->commit.id);
  } else if (!revision_name(context).empty()) {
    throw browse::NotFound(fmt::format("{} has no history", path));
  } else {
    const index::FileId file = context.file(browse::follow_links(context, path).value_or(std::string(path)));
    response.file = browse::open_raw(context, file);
    const source::Stamp stamp = context.snapshot.stamp(file);
    modified = stamp.modified / kSecond;
    tag = fmt::format(R"(W/"{:x}-{:x}")", stamp.changed, stamp.size);
  }

  if (client_has(context.request, tag, modified)) response = {.status = 304};
  response.headers.add("ETag", tag);
  response.headers.add("Last-Modified", http::date_text(modified));
  return response;
}

}  // namespace

http::Response raw_file(const browse::Context& context) {
  return bytes_of(context, "text/plain; charset=utf-8");
}

http::Response download_file(const browse::Context& context) {
  const std::string_view name = source::base_name(browse::trim_path(context.rest));
  http::Response response = bytes_of(context, media_type(name));
  response.attach_as(name);
  return response;
}

}  // namespace lode::pages
