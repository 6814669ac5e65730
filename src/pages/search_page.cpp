// /search and /s.

#include <fmt/core.h>

#include <algorithm>

#include "browse/boxes.h"
#include "browse/completion.h"
#include "browse/corrections.h"
#include "browse/names.h"
#include "browse/projects.h"
#include "index/definition_format.h"
#include "pages/bar.h"
#include "pages/handlers.h"
#include "pages/hit_list.h"
#include "pages/pages.h"
#include "pages/preferences.h"
#include "pages/search_form.h"
#include "pages/source_lines.h"
#include "pages/wording.h"
#include "source/path.h"
#include "text/unicode.h"

namespace lode::pages {
namespace {

using query::Order;

constexpr size_t kLinesPerFile = 10;
constexpr size_t kFacetsShown = 12;

// In OpenGrok's words.
std::string_view describe_order(Order order) {
  return order == Order::Relevance ? "relevance" : order == Order::Path ? "path" : "last modified time";
}

Order order_of(const http::Request& request) {
  if (const auto order = browse::find_order(request.parameters["sort"])) return *order;
  return browse::find_order(kSorting.chosen(request)).value_or(Order::Relevance);
}

// `type:c` covers headers too, so a count by language needs more than that to lead to just its files.
query::Query keep_to_language(query::Query query, std::string_view name) {
  if (name.empty()) return query;
  std::string types = browse::quoted(name);
  for (const text::Language& other : text::languages()) {
    if (other.name != name && std::ranges::count(other.types(), name) > 0) (types += " -") += other.name;
  }
  return query::all_of({std::move(query), query::parse(types, query::Field::Type)});
}

// The same parameters, with the last word in the box taken as the start of one. None if that is of no use.
std::optional<http::Fields> with_last_word_open(const http::Fields& parameters) {
  constexpr size_t kShortest = 2;
  const browse::WordAtCaret word = browse::word_at(parameters["q"], SIZE_MAX);
  if (word.prefix.size() < kShortest || word.field > query::Field::Path) return {};
  http::Fields opened;
  for (const auto& [name, value] : parameters) opened.add(name, name == "q" ? value + '*' : value);
  return opened;
}

class SearchPage {
 public:
  SearchPage(const Context& context, const http::Fields& parameters, const query::Query& query)
      : context_(context),
        parameters_(parameters),
        links_(links_for(context)),
        query_(query),
        narrowed_(keep_to_language(query, parameters["language"])),
        order_(order_of(context.request)),
        paging_(paging_of(context)),
        folder_(browse::trim_path(parameters["folder"])),
        results_(context, narrowed_, order_, paging_, folder_) {}

  bool is_empty() const { return results_.total() == 0; }

  // Where to go straight away, if there is only one place to go.
  std::optional<Url> sole_hit() const {
    if (results_.total() != 1 || results_.files().empty() || query_.uses(query::Field::Hist)) return {};
    size_t count = 0;
    uint32_t number = 0;
    query::LineReader(results_.search()).read(results_.files()[0], [&](const query::Line& line) {
      number = line.number;
      return (count += std::max<size_t>(line.ranges.size(), 1)) < 2;
    });
    Url url = links_.file(context_.snapshot.path(results_.files()[0]));
    if (count == 1) url.with("fi", number).at(number);
    return count < 2 ? std::optional(url) : std::nullopt;
  }

  http::Response respond() const {
    Page page(context_,
              {.title = typed_query(parameters_) + " - Search", .style = "search", .folder = folder_});
    write_facets(page);
    page.trust(R"(<div id="results">)");
    write_summary(page);
    write_scope(page);
    for (const std::string& hint : results_.hints()) page.add(R"(<p class="hint">{}</p>)", hint);
    is_empty() ? write_advice(page) : write_hits(page);
    page.pager(address(), paging_, results_.total());
    page.trust("</div>");
    return std::move(page).respond();
  }

 private:
  // That of the first page, with one parameter changed.
  Url address(std::string_view changed = "", std::string_view value = "") const {
    return address(links_, changed, value);
  }
  Url address(const Links& links, std::string_view changed = "", std::string_view value = "") const {
    Url url = with_boxes(links.search(), parameters_);
    for (const std::string_view name : {"folder", "language", "sort"})
      url.with(name, name == changed ? value : parameters_[name]);
    return url.with("xrd", "1");
  }

  void write_facets(Html& out) const {
    const auto section = [&](std::string_view title, std::string_view parameter, const auto& counts,
                             const auto& value_and_label) {
      const bool is_narrowed = !parameters_[parameter].empty();
      if (counts.empty() && !is_narrowed) return;
      out.add("<section><h3>{}</h3>", title);
      if (is_narrowed)
        out.add(R"(<a class="widen" href="{}">‹ All {}s</a>)", address(parameter, ""), parameter);
      for (const auto& count : std::span(counts).first(std::min(counts.size(), kFacetsShown))) {
        const auto [value, label] = value_and_label(count);
        out.add(R"(<a href="{}" title="{}"><span>{}</span><span>{}</span></a>)", address(parameter, value),
                value, label, grouped(count.files));
      }
      if (counts.size() > kFacetsShown) out.add("<p>and {} more</p>", counts.size() - kFacetsShown);
      out.trust("</section>");
    };
    out.trust(R"(<aside class="facets" aria-label="Narrow the search">)");
    section("Languages", "language", results_.languages(),
            [](const auto& count) { return std::pair(count.language->name, count.language->title); });
    section("Folders", "folder", results_.folders(), [](const auto& count) {
      return std::pair(count.path, std::string(source::base_name(count.path)) + '/');
    });
    out.trust("</aside>");
  }

  void write_summary(Html& out) const {
    out.trust(R"(<div class="summary"><p class="pagetitle">)");
    Html searched(R"(<span class="bold">{}</span>)", query::to_string(query_));
    if (!folder_.empty()) searched.add(" in {}/", folder_);
    if (is_empty()) {
      out.add("Your search {} did not match any files.</p></div>", searched);
      return;
    }
    const size_t end = std::min(paging_.end(), results_.total());
    out.add("Searched {} (Results {} – {} of {}) sorted by {}</p>", searched,
            std::min(paging_.start, end - 1) + 1, end, results_.total(), describe_order(order_));
    out.trust(R"(<nav class="actions" aria-label="Sort">)");
    for (const auto& [name, label] : kSorting.choices)
      out.put(choice(address("sort", name), label, browse::find_order(name) == order_));
    out.trust("</nav></div>");
  }

  // Says which projects were searched, if the address does not, or if they hold no match.
  void write_scope(Html& out) const {
    const bool is_remembered = browse::read_selection(parameters_).projects != context_.selection.projects;
    if (links_.projects.empty() || !(is_remembered || is_empty())) return;
    out.add(R"(<p class="hint">Searched only in {}. <a href="{}">Search all projects</a></p>)",
            links_.projects, address(Links{.prefix = links_.prefix, .has_projects = true}));
  }

  void write_hits(Html& out) const {
    const auto more = [&](std::string_view path) {
      return with_boxes(links_.to("/more/", path), parameters_);
    };
    query::LineReader reader(results_.search(), {.definitions = true});
    const auto write_lines = [&](size_t i) {
      const std::string_view path = context_.snapshot.path(results_.files()[i]);
      const Url file = links_.file(path);
      size_t shown = 0;
      reader.read(results_.files()[i], [&](const query::Line& line) {
        if (++shown <= kLinesPerFile) write_hit(out, file, line, painter_of(reader), Length::Cut);
        return shown <= kLinesPerFile;
      });
      if (shown > kLinesPerFile)
        out.add(R"(<a class="all step" href="{}">… all matching lines</a>)", more(path));
      for (const query::LogHit& hit : results_.search().log_hits(results_.files()[i], kLinesPerFile))
        write_log_hit(out, links_, path, hit);
    };
    write_hit_table(out, context_, links_, results_.files(), write_lines, more);
  }

  Url search_for(std::string_view query) const {
    return links_.search().with("q", query).with("folder", folder_).with("xrd", "1");
  }

  // The query whose hits were shown while this one was being typed, if it has any.
  std::optional<std::string> open_query() const {
    const std::optional<http::Fields> opened = with_last_word_open(parameters_);
    if (!opened || SearchPage(context_, *opened, browse::parse_boxes(*opened).value()).is_empty()) return {};
    return typed_query(*opened);
  }

  void write_advice(Html& out) const {
    const std::string typed = typed_query(parameters_);
    const auto offer = [&](std::string_view old_text, std::string_view new_text) {
      // The query holds its words folded.
      const size_t at =
          std::ranges::search(typed, old_text, {}, text::to_lower, text::to_lower).begin() - typed.begin();
      return search_for(at == typed.size() ? std::string(new_text)
                                           : std::string(typed).replace(at, old_text.size(), new_text));
    };
    for (const browse::Correction& correction : browse::did_you_mean(context_, query_)) {
      out.trust(R"(<p class="advice">Did you mean)");
      for (const std::string& word : correction.words)
        out.add(R"( <a class="chip step" href="{}">{}</a>)", offer(correction.typed, word), word);
      out.trust("</p>");
    }
    if (const std::optional<std::string> query = open_query()) {
      out.add(R"(<p class="advice">Longer words match: <a class="chip step" href="{}">{}</a></p>)",
              search_for(*query), *query);
    }
    if (typed.find("defs:") != typed.npos && typed.find("kind:") == typed.npos) {
      out.add(R"(<p class="advice">Local variables and parameters are not definitions. )"
              R"(<a class="step" href="{}">Search for references instead</a></p>)",
              offer("defs:", "refs:"));
    }
    out.add(
        R"(<p class="advice dim">A word matches whole words. <code>lock*</code> matches those that start so, and )"
        R"(<code>text:"lock"</code> any text. <a href="{}">More examples</a></p>)",
        links_.to("/help.jsp"));
  }

  const Context& context_;
  const http::Fields& parameters_;
  Links links_;
  const query::Query& query_;
  query::Query narrowed_;
  Order order_;
  browse::Paging paging_;
  std::string_view folder_;
  browse::Results results_;
};

// While a word is being typed, what it may become is more use than "no match".
std::optional<http::Response> respond_to_prefix(const Context& context) {
  const std::optional<http::Fields> parameters = with_last_word_open(context.request.parameters);
  if (!parameters) return {};
  const query::Query query = browse::parse_boxes(*parameters).value();
  const SearchPage page(context, *parameters, query);
  return page.is_empty() ? std::nullopt : std::optional(page.respond());
}

// A name's one definition, which any number of declarations may announce.
std::optional<Url> sole_definition(const Context& context) {
  const http::Fields& parameters = context.request.parameters;
  const std::string_view name = parameters["defs"];
  if (name.empty() || typed_query(parameters) != fmt::format("defs:{}", name) || !parameters["xrd"].empty())
    return {};
  context.require_definitions();
  const std::vector<browse::Symbol> found = browse::describe_name(context, name, "", 2).definitions;
  const auto is_main = [](const browse::Symbol& symbol) {
    return index::is_main({.kind = symbol.kind, .line = symbol.line, .last_line = symbol.last_line});
  };
  if (found.empty() || (found.size() > 1 && (!is_main(found[0]) || is_main(found[1])))) return {};

  const browse::Symbol& symbol = found[0];
  const bool has_anchor =
      symbol.line <= kRichLines && context.snapshot.document(symbol.file).size() < kRichBytes;
  const std::string anchor = has_anchor ? symbol.name : std::to_string(symbol.line);
  return links_for(context).file(context.snapshot.path(symbol.file)).with("fi", anchor).at(anchor);
}

http::Response answer_search(const Context& context) {
  const http::Fields& parameters = context.request.parameters;
  const bool is_live = parameters.has("live");
  try {
    const std::optional<query::Query> query = browse::parse_boxes(parameters);
    if (!query) return http::redirect(links_for(context).to("/"));
    const SearchPage page(context, parameters, *query);
    if (is_live && page.is_empty()) {
      if (auto response = respond_to_prefix(context)) return std::move(*response);
    }
    if (!is_live && parameters["xrd"].empty()) {
      if (const std::optional<Url> hit = page.sole_hit()) return http::redirect(*hit);
    }
    return page.respond();
  } catch (const SyntaxError& error) {
    if (!is_live) throw;
    return error_page(context, 200, error.what());  // it is only half typed
  }
}

}  // namespace

http::Response search_page(const Context& context) {
  http::Response response = answer_search(context);
  kSorting.remember(context, context.request.parameters["sort"], response);
  remember_projects(context, response);
  return response;
}

http::Response definition_page(const Context& context) {
  const std::optional<Url> definition = sole_definition(context);
  return definition ? http::redirect(*definition) : search_page(context);
}

}  // namespace lode::pages
