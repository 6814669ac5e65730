// The card for a name in code: its definitions, and some of its references.

#include "browse/boxes.h"
#include "browse/names.h"
#include "browse/results.h"
#include "pages/handlers.h"
#include "pages/hit_list.h"
#include "pages/opened_file.h"
#include "pages/page.h"
#include "pages/wording.h"
#include "source/path.h"
#include "text/cutting.h"

namespace lode::pages {
namespace {

constexpr size_t kDefinitionsShown = 3;
constexpr size_t kReferencesShown = 4;
constexpr size_t kLongestReference = 160;

using text::without_indent;

void write_definition(Html& out, const Context& context, const Links& links, const browse::Symbol& symbol) {
  const std::string_view path = context.snapshot.path(symbol.file);
  // Its line may hold only the start of its parameters.
  std::string text(without_indent(symbol.text));
  if (const size_t open = text.find(symbol.name + '(');
      open != text.npos && text.find(')', open) == text.npos && !symbol.signature.empty())
    text.replace(open + symbol.name.size(), text.npos, spaced(symbol.signature));
  text.resize(text.find_last_not_of(" \t{\\") + 1);

  out.trust("<section><code>");
  LoneLine(text, context.snapshot.language(symbol.file)).painter().write(out, text);
  out.add(R"(</code><p>{} · <a href="{}">{}:{}</a></p></section>)",
          symbols::describe({.kind = symbol.kind, .scope = symbol.scope}), links.file(path).at(symbol.line),
          path, symbol.line);
}

// One from each of several files.
Html some_references(const Context& context, const Links& links, std::string_view name) {
  const query::Query query = query::parse(browse::quoted(name), query::Field::Refs);
  const browse::Results results(context, query, query::Order::Relevance, {.count = 3 * kReferencesShown});
  query::LineReader reader(results.search(), {.definitions = true});
  Html out;
  size_t shown = 0;
  for (const index::FileId file : results.files()) {
    const std::string_view path = context.snapshot.path(file);
    reader.read(file, [&](const query::Line& line) {
      if (line.definition != nullptr || line.text.size() > kLongestReference) return true;
      out.add(R"(<a class="use" href="{}" title="{}"><code>)", links.file(path).at(line.number), path);
      painter_of(reader).write(out, without_indent(line.text));
      out.add(R"(</code><span class="dim">{}:{}</span></a>)", source::base_name(path), line.number);
      ++shown;
      return false;
    });
    if (shown == kReferencesShown) break;
  }
  return out;
}

// The source view has found where it is declared.
http::Response local_card(const Context& context, uint32_t line) {
  const OpenedFile file(context, {line, line});
  if (line > file.text().line_count()) throw browse::NotFound("there is no such line");
  Html out("<section><code>");
  file.text().painter().write(out, without_indent(file.text().line(line)));
  out.add(R"(</code><p>local · <a href="#{}">line {}</a></p></section>)"
          R"(<footer><button class="button mark">Mark</button></footer>)",
          line, line);
  return http::html(std::move(out).take());
}

}  // namespace

http::Response name_card_part(const Context& context) {
  if (const uint32_t line = context.request.parameters.number("declared", 0); line > 0)
    return local_card(context, line);
  const std::string_view name = context.request.parameters.required("name"),
                         path = browse::trim_path(context.rest);
  const Links links = links_for(context);
  const browse::NameCard card = browse::describe_name(context, name, path, kDefinitionsShown);

  Html out;
  for (const browse::Symbol& symbol : card.definitions) write_definition(out, context, links, symbol);
  if (card.definitions.empty()) {
    out.add("<section><code>{}</code><p>No definition of it is known</p></section>", name);
  } else if (const Html references = some_references(context, links, name); !references.empty()) {
    out.add("<section>{}</section>", references);
  }

  out.trust("<footer>");
  if (card.defining_files > 1) {
    out.add(R"(<a class="button" href="{}">Defined in {}</a>)", links.definition(name).with("xrd", "1"),
            counted(card.defining_files, "file"));
  }
  out.add(R"(<a class="button references" href="{}">References in {}</a>)",
          links.references(name).with("xrd", "1"), counted(card.referring_files, "file"));
  out.add(R"(<a class="button" href="{}">In this file</a><a class="button" href="{}">Text</a>)"
          R"(<a class="button" href="{}">Paths</a><button class="button mark">Mark</button></footer>)",
          links.to("/more/", path).with("refs", name), links.search().with("full", browse::quoted(name)),
          links.search().with("path", browse::quoted(name)));
  return http::html(std::move(out).take());
}

}  // namespace lode::pages
