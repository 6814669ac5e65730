#include "browse/names.h"

#include <algorithm>

#include "browse/boxes.h"
#include "index/definition_format.h"
#include "index/passage.h"
#include "query/line_reader.h"
#include "text/cutting.h"

namespace lode::browse {
namespace {

using index::FileId;

// A minified file is one line with thousands of definitions.
constexpr size_t kMostText = 400;

Symbol symbol_from(FileId file, const symbols::Definition& definition, std::string_view line, size_t column) {
  return {.file = file,
          .name = std::string(definition.name),
          .kind = std::string(definition.kind),
          .scope = std::string(definition.scope),
          .signature = std::string(definition.signature),
          .line = definition.line,
          .last_line = definition.last_line,
          .text = std::string(text::excerpt(line, column, kMostText)),
          .column = column};
}

// A name that is a word of its line points into it.
size_t column_of(std::string_view name, std::string_view line) {
  if (std::less_equal()(line.data(), name.data()) && std::less()(name.data(), line.data() + line.size()))
    return name.data() - line.data();
  const size_t found = line.substr(0, kMostText).find(name);
  return found == line.npos ? 0 : found;
}

size_t count_referring(const View& view, std::string_view name, const index::FileSet& scope) {
  try {
    const query::Query query = query::parse(quoted(name), query::Field::Refs);
    return query::Search(view.snapshot, query, scope, view.stop).files().count();
  } catch (const SyntaxError&) {
    return 0;  // a name such as Fortran's label `10` is never a reference
  }
}

}  // namespace

std::vector<Symbol> outline(const View& view, FileId file) {
  view.require_definitions();
  const index::Document document = view.snapshot.document(file);
  std::vector<Symbol> symbols;
  index::Passage passage;
  for (uint32_t block = document.blocks.begin; block < document.blocks.end; ++block) {
    view.check_stop();
    passage.load(*document.segment, block);
    index::LineCursor cursor(passage);
    for (const symbols::Definition& definition : passage.definitions()) {
      if (definition.line < passage.first_line()) continue;
      cursor.seek_line(definition.line);
      std::string_view line = text::without_return(cursor.line());
      symbols.push_back(symbol_from(file, definition, line, column_of(definition.name, line)));
    }
  }
  return symbols;
}

NameCard describe_name(const View& view, std::string_view name, std::string_view from_path, size_t most) {
  view.require_definitions();
  const index::FileSet scope = view.files_under("");
  const query::Query defining = query::parse(quoted(name), query::Field::Defs);
  query::Search definitions(view.snapshot, defining, scope, view.stop);
  NameCard card{.defining_files = definitions.files().count(),
                .referring_files = count_referring(view, name, scope)};

  std::vector<FileId> files = definitions.ranked(query::Order::Relevance, most);
  if (const auto here = view.snapshot.find(trim_path(from_path));
      here && definitions.files().contains(*here)) {
    std::erase(files, *here);
    files.insert(files.begin(), *here);
  }
  std::vector<Symbol> declarations;
  query::LineReader reader(definitions, {.definitions = true});
  for (const FileId file : files) {
    size_t taken = 0;
    reader.read(file, [&](const query::Line& line) {
      if (line.definition == nullptr) return true;
      (index::is_main(*line.definition) ? card.definitions : declarations)
          .push_back(
              symbol_from(file, *line.definition, line.text, line.ranges.empty() ? 0 : line.ranges[0].begin));
      return ++taken < most;
    });
  }
  std::ranges::move(declarations, std::back_inserter(card.definitions));
  if (card.definitions.size() > most) card.definitions.resize(most);
  return card;
}

}  // namespace lode::browse
