#include "pages/page.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/hash.h"
#include "pages/assets.h"
#include "pages/preferences.h"
#include "pages/projects.h"
#include "pages/search_form.h"
#include "pages/wording.h"
#include "source/path.h"

namespace lode::pages {
namespace {

constexpr size_t kLargestPage = 1000;

}  // namespace

Links links_for(const Context& context) {
  return {std::string(context.prefix), projects_in_hand(context), context.has_projects()};
}

std::string_view tree_name(const Context& context) {
  std::string_view name = source::base_name(context.workspace.root());
  if (name.ends_with(".toml")) name = name.substr(0, name.rfind('.'));
  return name.empty() ? "/" : name;
}

std::string origin_of(const Context& context) {
  const http::Fields& headers = context.request.headers;
  return fmt::format("{}://{}", headers["x-forwarded-proto"] == "https" ? "https" : "http", headers["host"]);
}

browse::Paging paging_of(const Context& context) {
  const http::Fields& parameters = context.request.parameters;
  browse::Paging paging{.start = whole_number(parameters["start"]).value_or(0)};
  if (const size_t count = whole_number(parameters["n"]).value_or(0); count > 0)
    paging.count = std::min(count, kLargestPage);
  return paging;
}

Page::Page(const Context& context, const Options& options) : context_(context), links_(links_for(context)) {
  reserve(64 << 10);
  write_head(options);
  trust(find_asset("icons.svg")->bytes);
  add(R"(<header class="top"><a class="logo" href="{}"><img src="{}/static/{}/logo.svg" alt="Home">)"
      R"(<span class="wide">lode</span></a>)",
      links_.to("/"), links_.prefix, assets_version());
  write_search_form(*this, context, options);
  add(R"(<nav><a class="button" id="open-finder" href="{}" data-key="t" aria-label="Go to a file">{})"
      R"(<span class="wide">Go to file</span><kbd class="wide scripted">t</kbd></a>)"
      R"(<a class="button wide" href="{}" title="Help" aria-label="Help">{}</a>)"
      R"(<a class="button wide" href="{}" title="Settings" aria-label="Settings">{}</a>)"
      R"(<button class="button scripted" id="switch-theme" data-key="T" title="Light or dark">{}</button>)"
      "</nav></header>\n",
      links_.to("/find"), icon("file"), links_.to("/help.jsp"), icon("help"), links_.to("/settings.jsp"),
      icon("settings"), icon("theme"));
  add(R"(<main id="page-main"><div class="{}">)", options.style);
}

void Page::write_head(const Options& options) {
  const std::string folder = fmt::format("{}/static/{}", links_.prefix, assets_version());
  trust(R"(<!doctype html><html lang="en")");
  if (const auto theme = kTheme.chosen(context_.request); theme != "system")
    add(R"( data-theme="{}")", theme);
  if (kLineNumbers.chosen(context_.request) == "off") trust(R"( class="unnumbered")");
  add(R"(><head><meta charset="utf-8"><title>{}</title>)"
      R"(<meta name="viewport" content="width=device-width, initial-scale=1">)"
      R"-(<meta name="generator" content="{OpenGrok 1.14.15 (lode {})">{})-"
      R"(<link rel="stylesheet" href="{}/site.css"><link rel="stylesheet" href="{}/source.css">)"
      R"(<link rel="icon" href="{}/logo.svg"><script type="module" src="{}/main.js"></script>)"
      R"(<link rel="search" type="application/opensearchdescription+xml" title="lode" href="{}">)"
      "</head>\n<body>",
      options.title, LODE_VERSION, only_if(options.reloads, R"(<meta http-equiv="refresh" content="1">)"),
      folder, folder, folder, folder, links_.search("/opensearch"));
}

void Page::write_dialogs() {
  add(R"(<dialog id="file-finder" aria-label="Go to a file">{}<div class="found"></div></dialog>)",
      finder_form(links_, ""));
  trust(R"(<dialog id="key-list" aria-label="Keys">)")
      .trust(find_asset("keys.html")->bytes)
      .trust("</dialog>");
}

void Page::pager(const Url& first, browse::Paging paging, size_t total) {
  if (paging.start == 0 && total <= paging.count) return;
  const auto address = [&](size_t start) {
    Url url = first;
    if (paging.count != browse::Paging().count) url.with("n", paging.count);
    return url.with("start", start);
  };
  const size_t last = (std::max<size_t>(total, 1) - 1) / paging.count;
  const size_t current = std::min(paging.start / paging.count, last + 1);

  trust(R"(<p class="slider">)");
  if (current > 0)
    add(R"(<a class="more" rel="prev" data-key="[" href="{}">‹</a>)", address((current - 1) * paging.count));
  for (size_t page = 0; page <= last; ++page) {
    if (page == current) {
      add(R"(<span class="sel">{}</span>)", page + 1);
    } else if (page == 0 || page == last || (page + 3 >= current && page <= current + 3)) {
      add(R"(<a class="more" href="{}">{}</a>)", address(page * paging.count), page + 1);
    } else {
      trust(R"(<span class="dim">…</span>)");
      page = page < current ? current - 4 : last - 1;
    }
  }
  if (paging.end() < total)
    add(R"(<a class="more" rel="next" data-key="]" href="{}">›</a>)", address(paging.end()));
  trust("</p>");
}

http::Response Page::respond(int status) && {
  trust("</div></main>\n<main id=\"page-live\" hidden></main>");
  write_dialogs();
  trust("</body></html>\n");
  http::Response response = http::html(std::move(*this).take(), status);
  if (status != 200) return response;

  const std::string tag = fmt::format(R"(W/"{:x}")", hash64(response.body));
  if (context_.request.headers["if-none-match"] == tag) response = {.status = 304};
  response.headers.add("ETag", tag);
  return response;
}

}  // namespace lode::pages
