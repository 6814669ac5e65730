#include "ir/document.h"

#include <algorithm>

#include "ir/parser.h"
#include "ir/recurrence.h"
#include "text/cutting.h"

namespace lode::ir {
namespace {

// Whether a comment is `; PREFIX:` or `; PREFIX-NEXT:` and the like. Tests choose their own prefixes, in
// capitals as a rule, so this leaves out just the words that lit and people use.
bool is_check(std::string_view comment) {
  constexpr std::string_view kOthers[] = {"RUN",  "REQUIRES", "UNSUPPORTED", "XFAIL", "DEFINE", "REDEFINE",
                                          "NOTE", "TODO",     "FIXME",       "XXX",   "COM",    "WARNING"};
  comment.remove_prefix(std::min(comment.find_first_not_of("; \t"), comment.size()));
  const size_t end = comment.find_first_of(":{ \t");
  if (end == std::string_view::npos || end == 0 || (comment[end] != ':' && comment[end] != '{')) return false;
  const std::string_view word = comment.substr(0, end);
  const bool capitals =
      is_upper(word[0]) && std::ranges::none_of(word, [](char c) { return c >= 'a' && c <= 'z'; });
  const bool directive = word.starts_with("CHECK") || word.ends_with("-NEXT") || word.ends_with("-LABEL");
  return directive || (capitals && std::ranges::find(kOthers, word) == std::end(kOthers));
}

// The lines that hold nothing but debug information, in order of their first.
std::vector<Lines> debug_lines(const Module& module) {
  std::vector<Lines> found;
  found.reserve(module.debug_lines.size());
  for (const Range& range : module.debug_lines) found.push_back({range.begin, range.end - 1});
  for (const Instruction& instruction : module.instructions) {
    const ValueId callee = module.callee(instruction);
    const uint32_t line = module.values[instruction.value].line;
    if (callee != kNone && module.values[callee].name.starts_with("llvm.dbg.")) found.push_back({line, line});
  }
  std::ranges::sort(found, {}, &Lines::first);
  return found;
}

}  // namespace

Document::Document(std::string_view text)
    : parser_(std::make_unique<Parser>()), module_(parser_->parse(text, Detail::kPlaces)) {
  std::vector<Edge> uses;
  uint32_t line = 1, counted = 0;
  for (const Mention& mention : module_.mentions) {
    line += std::count(text.begin() + counted, text.begin() + mention.offset, '\n');
    counted = mention.offset;
    if (!mention.defines) uses.push_back({mention.value, line});
  }
  use_lines_.assign(module_.values.size(), uses);
  outline_functions();
  find_folds();
}

Document::~Document() = default;

const Mention* Document::name_at(uint32_t offset) const {
  const auto after = std::ranges::upper_bound(module_.mentions, offset, {}, &Mention::offset);
  if (after == module_.mentions.begin()) return nullptr;
  const Mention& before = after[-1];
  return offset < before.offset + before.length ? &before : nullptr;
}

Card Document::card(ValueId id) const {
  const Value& value = module_.values[id];
  const auto lines = use_lines_[id];
  Card card{.name = module_.spell(id), .kind = kind_name(value.kind), .line = value.line, .uses = value.uses};
  std::ranges::unique_copy(lines, std::back_inserter(card.use_lines));
  if (value.kind >= ValueKind::kType) card.uses = lines.size();
  if (value.kind < ValueKind::kType) card.type = module_.spell_type(id);
  if (value.kind == ValueKind::kType)
    card.type = module_.types.spell(module_.types.resolve(value.type), module_.typed_pointers);
  if (value.kind == ValueKind::kInstruction) card.role = roles_[value.index];
  if (value.kind == ValueKind::kBlock) {
    uint32_t last = kNone;
    for (const uint32_t from : predecessors_[value.index]) {
      const ValueId label = module_.blocks[from].value;
      if (from != last) card.predecessors.push_back({module_.spell(label), module_.values[label].line});
      last = from;
    }
  }
  return card;
}

void Document::outline_functions() {
  Flow flow;
  Recurrences recurrences;
  std::vector<Edge> edges;
  for (const Function& function : module_.functions) {
    flow.analyse(module_, function);
    recurrences.analyse(module_, function, flow);
    for (uint32_t i = function.instructions.begin; i < function.instructions.end; ++i)
      roles_.push_back(role_name(recurrences.role(i)));

    const uint32_t first = function.blocks.begin;
    FunctionOutline& outline = functions_.emplace_back();
    outline.name = unquoted(module_.values[function.value].name);
    outline.lines = {function.line, function.last_line};
    for (const Loop& loop : flow.loops()) {
      const ValueId header = module_.blocks[first + loop.header].value;
      outline.loops.push_back(
          {module_.spell(header), module_.values[header].line, {kNone, 0}, loop.depth, loop.parent});
    }
    const auto cover = [&](uint32_t loop, Lines lines) {
      if (loop == kNone) return;
      Lines& all = outline.loops[loop].lines;
      all = {std::min(all.first, lines.first), std::max(all.last, lines.last)};
    };
    for (uint32_t index = 0; index < flow.size(); ++index) {
      const Block& block = module_.blocks[first + index];
      const Lines lines = {module_.values[block.value].line, block.last_line};
      outline.blocks.push_back({lines, flow.depth(index), flow.loop_of(index), flow.is_irreducible(index)});
      cover(flow.loop_of(index), lines);
      for (const uint32_t to : flow.successors()[index]) edges.push_back({first + to, first + index});
    }
    for (size_t i = outline.loops.size(); i-- > 0;) cover(outline.loops[i].parent, outline.loops[i].lines);
  }
  predecessors_.assign(module_.blocks.size(), edges);
}

// Blank lines and empty comments join the lines of one kind on either side of them.
void Document::find_folds() {
  const std::vector<Lines> debug = debug_lines(module_);
  auto next_debug = debug.begin();
  bool open = false;
  std::string_view rest = module_.text;
  for (uint32_t number = 1; !rest.empty(); ++number) {
    const std::string_view line = text::without_indent(text::words::take(rest, '\n'));
    if (line.find_first_not_of("; \t\r") == std::string_view::npos) continue;

    while (next_debug != debug.end() && next_debug->last < number) ++next_debug;
    const bool is_debug = next_debug != debug.end() && next_debug->first <= number;
    if (!is_debug && !(line.starts_with(';') && is_check(line))) {
      open = false;
      continue;
    }
    const Fold::Kind kind = is_debug ? Fold::kMetadata : Fold::kChecks;
    if (!open || folds_.back().kind != kind) folds_.push_back({kind, {number, number}});
    folds_.back().lines.last = number;
    open = true;
  }
}

}  // namespace lode::ir
