#include "pages/search_form.h"

#include <fmt/core.h>

#include <algorithm>
#include <vector>

#include "browse/boxes.h"
#include "browse/completion.h"
#include "pages/handlers.h"
#include "pages/preferences.h"
#include "pages/projects.h"
#include "pages/wording.h"
#include "source/path.h"
#include "text/language.h"
#include "text/unicode.h"

namespace lode::pages {
namespace {

struct ClassicBox {
  std::string_view name, label;
};
constexpr ClassicBox kClassicBoxes[] = {
    {"full", "Full search"}, {"defs", "Definition"}, {"refs", "Symbol"},
    {"path", "File path"},   {"hist", "History"},
};

std::vector<browse::Box> boxes_by_field(const http::Fields& parameters) {
  std::vector<browse::Box> boxes = browse::filled_boxes(parameters);
  std::ranges::stable_sort(boxes, {}, &browse::Box::field);
  return boxes;
}

// Whether it is one word or one phrase, so that `field:` before it covers all of it.
bool is_one_term(std::string_view text) {
  if (text.starts_with('"')) return text.find('"', 1) == text.size() - 1;
  return text.find_first_of(" \t") == text.npos && text.find_first_of("+-!") != 0;
}

// With this, no project picked means all, whatever the browser remembers.
Html only_picked() { return Html(R"(<input type="hidden" name="nn" value="0">)"); }

// They belong to a form of their own, since the one box repeats what they hold.
void write_classic_boxes(Html& out, const http::Fields& parameters) {
  out.add(R"(<details class="menu"><summary class="button" aria-label="Search by field">{})"
          R"(<span class="wide">Fields</span></summary><div class="popup">)",
          icon("fields"));
  for (const ClassicBox& box : kClassicBoxes) {
    out.add(R"(<label for="box-{}">{}</label>)"
            R"(<input id="box-{}" form="classic-form" name="{}" value="{}" spellcheck="false">)",
            box.name, box.label, box.name, box.name, parameters[box.name]);
  }
  out.trust(R"(<label for="box-type">Type</label><select id="box-type" form="classic-form" name="type">)"
            R"(<option value="">Any</option>)");
  static const std::vector<const text::Language*> by_title = [] {
    std::vector<const text::Language*> all;
    for (const text::Language& language : text::languages()) all.push_back(&language);
    std::ranges::sort(all, {}, [](const text::Language* language) { return text::fold(language->title); });
    all.erase(std::ranges::unique(all, {}, &text::Language::name).begin(), all.end());
    return all;
  }();
  for (const text::Language* language : by_title) {
    out.add(R"(<option value="{}"{}>{}</option>)", language->name,
            only_if(language->name == parameters["type"], " selected"), language->title);
  }
  out.trust(R"(</select><button class="button primary" form="classic-form">Search</button></div></details>)");
}

}  // namespace

std::string typed_query(const http::Fields& parameters) {
  const std::vector<browse::Box> boxes = boxes_by_field(parameters);
  std::string query;
  for (const auto& [name, field, text] : boxes) {
    const bool is_full = field == query::Field::Full;
    if (!query.empty()) query += ' ';
    if (!is_full) (query += name_of(field)) += ':';
    const bool stands_alone = is_one_term(text) || (is_full && boxes.size() == 1);
    query += stands_alone ? std::string(text) : fmt::format("({})", text);
  }
  std::ranges::replace_if(query, [](char c) { return c == '\n' || c == '\r'; }, ' ');
  return query;
}

Url with_boxes(Url url, const http::Fields& parameters) {
  for (const browse::Box& box : boxes_by_field(parameters)) url.with(box.name, box.text);
  return url;
}

Html carried_fields(const Links& links) {
  if (!links.has_projects) return {};
  return Html(R"({}<input type="hidden" name="project" value="{}">)", only_picked(), links.projects);
}

void write_search_form(Page& out, const Context& context, const Page::Options& options) {
  const http::Fields none;
  const http::Fields& parameters = options.shows_query ? context.request.parameters : none;
  const Links& links = out.links();
  const std::string_view folder = options.folder;
  out.add(R"(<form id="classic-form" action="{}/search" hidden>{}</form>)", links.prefix,
          carried_fields(links));
  out.add(R"(<form id="sbox" role="search" action="{}/search">{})"
          R"(<input id="search-text" name="q" value="{}" placeholder="Search code" aria-label="Search" )"
          R"(autocomplete="off" autocapitalize="off" spellcheck="false"{}><kbd class="scripted">/</kbd>)",
          links.prefix, icon("search"), typed_query(parameters),
          only_if(options.focuses_search, " autofocus"));
  if (!folder.empty()) {
    out.add(R"(<label class="button here" title="Search only in {}/">)"
            R"(<input type="checkbox" name="folder" value="{}"{}><span>in {}/</span></label>)",
            folder, folder, only_if(parameters["folder"] == folder, " checked"), source::base_name(folder));
  }
  if (links.has_projects) out.put(only_picked()).put(project_picker(context, links));
  write_classic_boxes(out, parameters);
  out.add(
      R"(<div id="search-completions" role="listbox" aria-label="Completions" data-from="{}" hidden></div>)"
      "</form>",
      links.search("/part/completions"));
}

Html finder_form(const Links& links, std::string_view typed) {
  return Html(
      R"(<form action="{}/find">{}<input name="name" value="{}" placeholder="A few letters of a path" )"
      R"(aria-label="File" autocomplete="off" autocapitalize="off" spellcheck="false"></form>)",
      links.prefix, carried_fields(links), typed);
}

http::Response completions_part(const browse::Context& context) {
  constexpr size_t kShortest = 2, kMost = 7;
  const std::string_view text = context.request.parameters["before"];
  const browse::WordAtCaret word = browse::word_at(text, text.size());
  Html out;
  if (kCompletion.chosen(context.request) == "off") return http::html("");
  if (word.prefix.size() < kShortest && word.field != query::Field::Type) return http::html("");
  for (const std::string& completion : browse::complete(context, word.field, word.prefix, kMost)) {
    if (completion == word.prefix) continue;
    out.add(
        R"(<button class="chip" type="button" role="option" tabindex="-1" data-replaces="{}">{}</button>)",
        word.prefix, completion);
  }
  return http::html(std::move(out).take());
}

}  // namespace lode::pages
