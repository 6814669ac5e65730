#include "browse/files.h"
#include "browse/finder.h"
#include "browse/names.h"
#include "browse/revision.h"
#include "mcp/answer.h"
#include "mcp/tool.h"

namespace lode::mcp {
namespace {

using browse::View;
using enum Parameter::Type;

std::string outline(const View& view, const http::Fields& arguments) {
  const std::vector<browse::Symbol> symbols =
      browse::outline(view, view.text_file(arguments.required("file")));
  Answer answer;
  answer.line("definitions: {}", symbols.size());
  if (const std::string why = view.workspace.why_no_definitions(view.snapshot); !why.empty())
    answer.line("[{}]", why);
  return answer.finish_with(
      symbols, paging_of(arguments, 300), "definitions", [&](const browse::Symbol& symbol) {
        const std::string end = symbol.last_line > symbol.line ? fmt::format("-{}", symbol.last_line) : "";
        answer.line("{}{} {} {}{}{}", symbol.line, end, symbol.kind, clipped(symbol.name + symbol.signature),
                    symbol.scope.empty() ? "" : " in ", clipped(symbol.scope));
      });
}

std::string read(const View& view, const http::Fields& arguments) {
  const std::string_view path = browse::trim_path(arguments.required("file"));
  Answer answer;
  const uint32_t total = browse::each_line_at(
      view, path, arguments["revision"], arguments.number("first", 1), arguments.number("last", UINT64_MAX),
      [&](uint32_t number, std::string_view text) { return answer.source_line(number, text); });
  return fmt::format("{}, lines: {}\n{}", path, total, answer.finish());
}

std::string list(const View& view, const http::Fields& arguments) {
  const std::vector<browse::Entry> entries = browse::list(view, arguments["in"]);
  Answer answer;
  answer.line("entries: {}", entries.size());
  return answer.finish_with(entries, paging_of(arguments, 300), "entries", [&](const browse::Entry& entry) {
    if (entry.is_folder) return answer.line("{}/ files: {}", entry.name, entry.files);
    if (entry.kind == index::FileKind::Link) return answer.line("{} -> {}", entry.name, entry.link);
    if (entry.kind == index::FileKind::Text) return answer.line("{} lines: {}", entry.name, entry.lines);
    answer.line("{} ({})", entry.name, kind_name(entry));
  });
}

std::string find_files(const View& view, const http::Fields& arguments) {
  const auto found = browse::find_files(view, arguments.required("name"), SIZE_MAX);
  Answer answer;
  answer.line("files: {}", found.size());
  return answer.finish_with(found, paging_of(arguments, 20), "files", [&](const browse::FoundFile& file) {
    answer.heading(view.snapshot.path(file.file));
  });
}

constexpr Parameter kOutline[] = {kFile, kStart, kCount};
constexpr Parameter kRead[] = {kFile, kFirstLine, kLastLine, kRevision};
constexpr Parameter kList[] = {{"in", Text, "The folder; by default, the root"}, kStart, kCount};
constexpr Parameter kFind[] = {
    {"name", RequiredText, "Some of a path's characters, in order"}, kStart, kCount};

constexpr Tool kFileTools[] = {
    {"outline", "List a file's definitions, with their lines, kinds and signatures.", kOutline, outline},
    {"read", "Read a file, or a range of its lines, as it is or as it was.", kRead, read},
    {"list", "List a folder.", kList, list},
    {"find_files", "Find files by a part of their path, the likeliest first.", kFind, find_files},
};

}  // namespace

std::span<const Tool> file_tools() { return kFileTools; }

}  // namespace lode::mcp
