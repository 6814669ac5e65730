#include "pages/outline.h"

#include <algorithm>

#include "index/definition_format.h"
#include "ir/document.h"
#include "pages/line_style.h"
#include "pages/wording.h"

namespace lode::pages {
namespace {

using symbols::Definition;

// Past this many, only functions with bodies are listed: the bar needs those to name the one in sight.
constexpr size_t kMostListed = 1500;
constexpr size_t kMostBodies = 10'000;
constexpr size_t kLongestSignature = 400;

bool is_detail(const Definition& definition) {
  const std::string_view style = class_of_kind(definition.kind);
  return !index::is_function_body(definition) && definition.signature.empty() &&
         (style == "xmb" || style == "xer" || definition.kind == "label");
}

std::vector<Definition> definitions_in(const SourceText& source, const ir::Document* ir) {
  std::vector<Definition> all(source.definitions().begin(), source.definitions().end());
  if (ir != nullptr && all.empty()) {  // an old revision
    for (const ir::FunctionOutline& function : ir->functions())
      all.push_back({.name = function.name,
                     .kind = "function",
                     .line = function.lines.first,
                     .last_line = function.lines.last});
  }
  std::erase_if(all, is_detail);
  return all;
}

}  // namespace

Html outline_of(const SourceText& source, const ir::Document* ir) {
  const std::vector<Definition> definitions = definitions_in(source, ir);
  if (definitions.empty()) return {};

  Html out(
      R"(<aside id="file-outline" aria-label="Outline"><header class="scripted">)"
      R"(<input placeholder="Filter the outline" aria-label="Filter the outline" spellcheck="false"></header><ol>)");
  size_t listed = 0;
  uint32_t outer_end = 0;
  for (const Definition& definition : definitions) {
    const bool is_body = index::is_function_body(definition);
    if (listed >= (is_body ? kMostBodies : kMostListed)) continue;
    ++listed;
    const bool is_nested = definition.line <= outer_end;
    const std::string_view style = class_of_kind(definition.kind);
    if (!is_nested && style != "xn") outer_end = definition.last_line;

    out.add(R"(<li{}><a href="#{}" data-line="{}" data-name="{}" title="{}")",
            only_if(is_nested, R"( class="nested")"), definition.line, definition.line, definition.name,
            symbols::describe(definition));
    if (is_body) out.add(R"( data-end="{}")", definition.last_line);
    out.add(R"(><i class="{}">{}</i>{})", style, style == "xm" ? "#" : definition.kind.substr(0, 1),
            definition.name);
    if (!definition.signature.empty()) {
      const bool is_long = definition.signature.size() > kLongestSignature;
      out.add(R"(<span class="scope-signature">{}</span>)", is_long ? "(…)" : spaced(definition.signature));
    }
    out.trust("</a></li>");
  }
  out.trust("</ol>");
  if (listed < definitions.size())
    out.add(R"(<p class="dim">and {} more</p>)", grouped(definitions.size() - listed));
  out.trust("</aside>");
  return out;
}

}  // namespace lode::pages
