// What a browser fetches for itself.

#include "pages/assets.h"
#include "pages/handlers.h"
#include "pages/page.h"
#include "source/path.h"

namespace lode::pages {

http::Response static_asset(const Context& context) {
  constexpr std::pair<std::string_view, std::string_view> kTypes[] = {
      {".css", "text/css; charset=utf-8"},
      {".js", "text/javascript; charset=utf-8"},
      {".svg", "image/svg+xml"}};
  const Asset* asset = find_asset(source::base_name(context.rest));
  // A page made by another version is still served, but must not keep what it gets.
  const bool is_current = source::parent_of(context.rest) == assets_version();
  for (const auto& [ending, type] : kTypes) {
    if (asset == nullptr || !asset->name.ends_with(ending)) continue;
    return {.type = std::string(type),
            .static_body = asset->bytes,
            .headers = {{"Cache-Control", is_current ? "max-age=31536000, immutable" : "no-store"}}};
  }
  throw browse::NotFound("there is no such script or style");
}

http::Response opensearch_description(const Context& context) {
  Links links = links_for(context);
  links.prefix.insert(0, origin_of(context));
  const Url search = links.search().with("full", "_");
  std::string_view stem = search;
  stem.remove_suffix(1);
  Html description(
      R"(<?xml version="1.0" encoding="UTF-8"?>)"
      "\n"
      R"(<OpenSearchDescription xmlns="http://a9.com/-/spec/opensearch/1.1/"><ShortName>lode</ShortName>)"
      R"(<Description>Search {}</Description><InputEncoding>UTF-8</InputEncoding>)"
      R"(<Image type="image/svg+xml">{}/static/{}/logo.svg</Image>)"
      R"(<Url type="text/html" template="{}{searchTerms}"/></OpenSearchDescription>)"
      "\n",
      tree_name(context), links.prefix, assets_version(), stem);
  return {200, "application/opensearchdescription+xml", std::move(description).take()};
}

}  // namespace lode::pages
