#include "browse/hits.h"
#include "browse/ir_file.h"
#include "ir/annotate.h"
#include "ir/drawing.h"
#include "ir/summary.h"
#include "mcp/answer.h"
#include "mcp/tool.h"

namespace lode::mcp {
namespace {

using browse::View;
using enum Parameter::Type;

std::string match(const View& view, const http::Fields& arguments) {
  const ir::Pattern pattern(arguments.required("pattern"), arguments.flag("types"));
  const browse::Paging paging = paging_of(arguments, 50);
  const auto hits = browse::pattern_hits(view, pattern, view.files_under(arguments["in"]), paging);
  Answer answer;
  answer.line("hits: {}, files: {}", hits.total, hits.files);
  size_t shown = 0;
  for (; shown < hits.page.size() && !answer.is_full(); ++shown) {
    const browse::PatternHit& hit = hits.page[shown];
    std::string note = '@' + hit.function;
    for (size_t i = 0; i < hit.bindings.size(); ++i)
      note += fmt::format(", {} = {}", pattern.variables()[i], hit.bindings[i]);
    answer.heading(view.snapshot.path(hit.file));
    answer.line("{}:{}  [in {}]", hit.line, clipped(hit.text), clipped(note));
  }
  return answer.finish(paging.start + shown, hits.total, "hits");
}

std::string facts(const View& view, const http::Fields& arguments) {
  const browse::IrFile file(view, arguments.required("file"));
  ir::Summariser summariser;
  std::string text;
  for (const ir::Function& function : file.functions(arguments["function"]))
    summariser.summarise(file.module(), function).append_text(text, file.path());
  for (const ir::Problem& problem : file.module().problems)
    text += fmt::format("warning: {}\n", ir::describe(problem, file.module(), file.path()));
  return text.empty() ? "no function is defined\n" : paged(text, arguments);
}

std::string annotate(const View& view, const http::Fields& arguments) {
  const browse::IrFile file(view, arguments.required("file"));
  const std::string text = ir::annotate(file.module());
  const std::vector<std::string_view> lines = lines_of(text);
  const uint64_t last = std::min(arguments.number("last", lines.size()), lines.size());
  Answer answer;
  answer.line("{}, lines: {}", file.path(), lines.size());
  uint64_t number = std::max<uint64_t>(arguments.number("first", 1), 1);
  while (number <= last && answer.source_line(number, lines[number - 1])) ++number;
  return answer.finish();
}

std::string cfg(const View& view, const http::Fields& arguments) {
  const browse::IrFile file(view, arguments.required("file"));
  return paged(ir::draw_dot(file.module(), file.function(arguments.required("function"))), arguments);
}

std::string value(const View& view, const http::Fields& arguments) {
  const browse::IrFile file(view, arguments.required("file"));
  const ir::Card card = file.card(arguments.required("name"), arguments.number("line", 1));
  std::string text = fmt::format("{} {}\ndefined on line: {}\n", card.kind, card.name, card.line);
  if (!card.type.empty()) text += fmt::format("type: {}\n", card.type);
  if (!card.role.empty()) text += fmt::format("role: {}\n", card.role);
  for (const auto& [name, line] : card.predecessors)
    text += fmt::format("predecessor {}, line {}\n", name, line);
  text += fmt::format("uses: {}\n", card.uses);
  for (const uint32_t line : card.use_lines) text += fmt::format("used on line {}\n", line);
  return paged(text, arguments);
}

constexpr Parameter kMatch[] = {
    {"pattern", RequiredText, "Such as and(add(%x, -1), %x), or pasted instructions"},
    {"types", Flag, "Hold pasted instructions to their types"},
    kIn,
    kStart,
    kCount};
constexpr Parameter kFacts[] = {kFile, {"function", Text, "Only this one"}, kStart};
constexpr Parameter kAnnotate[] = {kFile, kFirstLine, kLastLine};
constexpr Parameter kCfg[] = {kFile, {"function", RequiredText, "Its name"}, kStart};
constexpr Parameter kValue[] = {
    kFile, {"name", RequiredText, "With its sigil: %i, @f"}, {"line", Number, "A line that has it"}, kStart};

constexpr Tool kIrTools[] = {
    {"ir_match", "Find LLVM IR instructions by their shape, following def-use chains, in every .ll file.",
     kMatch, match},
    {"ir_facts", "Describe the functions of an LLVM IR file: sizes, loops, inductions and reductions.",
     kFacts, facts},
    {"ir_annotate", "Read LLVM IR with each value's type and uses, and each block's predecessors.", kAnnotate,
     annotate},
    {"ir_cfg", "Give an LLVM IR function's control-flow graph, in Graphviz's DOT.", kCfg, cfg},
    {"ir_value", "Describe a value or label of LLVM IR: its type, definition, uses and predecessors.", kValue,
     value},
};

}  // namespace

std::span<const Tool> ir_tools() { return kIrTools; }

}  // namespace lode::mcp
