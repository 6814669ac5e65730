// The card for a name in IR, and a function's control-flow graph.

#include <fmt/core.h>

#include "ir/document.h"
#include "ir/drawing.h"
#include "pages/bar.h"
#include "pages/handlers.h"
#include "pages/opened_file.h"
#include "pages/wording.h"
#include "text/cutting.h"

namespace lode::pages {
namespace {

constexpr size_t kUsesShown = 6;
constexpr size_t kLinksShown = 40;
constexpr size_t kLongestShown = 300;

void write_line(Html& out, const SourceText& source, uint32_t number) {
  out.add(R"(<a class="use" href="#{}"><code>)", number);
  source.painter().write(out, text::excerpt(text::without_indent(source.line(number)), 0, kLongestShown));
  out.add(R"(</code><span class="dim">{}</span></a>)", number);
}

void write_uses(Html& out, const SourceText& source, const ir::Card& card) {
  out.add("<section><p>{}</p>", counted(card.uses, "use"));
  for (size_t i = 0; i < std::min(card.use_lines.size(), kLinksShown); ++i) {
    const uint32_t line = card.use_lines[i];
    i < kUsesShown ? write_line(out, source, line)
                   : void(out.add(R"(<a class="chip" href="#{}">{}</a>)", line, line));
  }
  if (card.use_lines.size() > kLinksShown)
    out.add("<p>and {}</p>", counted(card.use_lines.size() - kLinksShown, "more line"));
  out.trust("</section>");
}

}  // namespace

http::Response value_card_part(const Context& context) {
  const OpenedFile file(context);
  const SourceText& source = file.text();
  const ir::Document document(source.text());
  const uint64_t value = context.request.parameters.number("value", ir::kNone);
  if (value >= document.module().values.size())
    throw browse::NotFound(fmt::format("{} has no such value", file.path));
  const ir::Card card = document.card(value);

  Html out(R"(<section><code><b>{}</b> <span class="type">{}</span></code><p>{})", card.name,
           std::string_view(card.type).substr(0, kLongestShown), card.kind);
  if (card.role == "induction" || card.role == "lcssa") {
    out.add(" · {} phi", card.role == "lcssa" ? "LCSSA" : card.role);
  } else if (!card.role.empty()) {
    out.add(" · {} reduction", card.role);
  }
  out.trust("</p>");
  if (card.line > 0 && card.line <= source.line_count()) write_line(out, source, card.line);
  out.trust("</section>");

  if (card.kind == "label") {
    out.add(R"(<section class="predecessors"><p>{}</p>)", counted(card.predecessors.size(), "predecessor"));
    for (const auto& [name, line] : card.predecessors)
      out.add(R"(<a class="chip" href="#{}">{}</a>)", line, name);
    out.trust("</section>");
  }
  write_uses(out, source, card);

  out.trust(R"(<footer><button class="button mark">Mark</button>)");
  if (card.name.starts_with('@') || card.kind == "type")
    out.add(R"(<a class="button" href="{}">References in all files</a>)",
            links_for(context).references(card.name));
  out.trust("</footer>");
  return http::html(std::move(out).take());
}

http::Response graph_page(const Context& context) {
  const OpenedFile file(context);
  const ir::Document document(file.text().text());
  const std::string_view name = context.request.parameters.required("function");
  const auto& functions = document.functions();
  const auto function = std::ranges::find(functions, name, &ir::FunctionOutline::name);
  if (function == functions.end())
    throw browse::NotFound(fmt::format("{} defines no function {}", file.path, name));

  Page page(context, {.title = fmt::format("@{} - Control flow", name)});
  const Url source = file.address(page.links(), "/xref/");
  write_bar(page, context,
            {.path = file.path, .actions = action(Url(source).at(function->lines.first), "file", "Source")});
  page.trust(R"(<div class="drawing">)");
  page.trust(ir::draw_svg(document.module(), document.module().functions[function - functions.begin()],
                          Url(source).at("")));
  page.trust("</div>");
  return std::move(page).respond();
}

}  // namespace lode::pages
