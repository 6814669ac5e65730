#include "ir/annotate.h"

#include <fmt/core.h>

#include <algorithm>

#include "ir/flow.h"
#include "text/cutting.h"

namespace lode::ir {
namespace {

constexpr std::string_view kBlanks = " \t\r";

struct Note {
  uint32_t offset;  // on its line, outside any string
  std::string text;
  bool above = false;  // on a line of its own, for a block without a label
};

Note value_note(const Module& module, ValueId id, uint32_t end) {
  const Value& value = module.values[id];
  const std::string number = value.implicit ? fmt::format(":{}", value.name) : "";
  return {end, fmt::format("; <{}>{} [#uses={}]", module.spell_type(id), number, value.uses)};
}

void add_block_notes(const Module& module, const Function& function, const Flow& flow,
                     std::vector<Note>& notes) {
  const auto blocks = std::span(module.blocks).subspan(function.blocks.begin, function.blocks.size());
  for (uint32_t block = 0; block < blocks.size(); ++block) {
    const auto from = flow.predecessors()[block];
    if (block == 0 && from.empty()) continue;
    const Value& label = module.values[blocks[block].value];
    std::string text = label.implicit ? fmt::format("; <label>:{}  ", label.name) : "";
    text += from.empty() ? "; No predecessors!" : "; preds = ";
    // Last first, as LLVM prints them.
    for (size_t i = from.size(); i-- > 0;) text += module.spell(blocks[from[i]].value) + (i > 0 ? ", " : "");
    notes.push_back({blocks[block].offset, std::move(text), label.implicit});
  }
}

std::vector<Note> list_notes(const Module& module) {
  std::vector<Note> notes;
  for (const Declaration& declaration : module.declarations) {
    if (is_global(declaration.kind) && declaration.end != 0)
      notes.push_back(value_note(module, declaration.value, declaration.end));
  }
  Flow flow;
  for (const Function& function : module.functions) {
    flow.analyse(module, function);
    add_block_notes(module, function, flow, notes);
  }
  for (const Instruction& instruction : module.instructions) {
    if (!module.values[instruction.value].name.empty())
      notes.push_back(value_note(module, instruction.value, instruction.end));
  }
  std::ranges::sort(notes, {}, [](const Note& note) { return std::pair(note.offset, note.above); });
  return notes;
}

std::string_view trimmed(std::string_view text) { return text.substr(0, text.find_last_not_of(kBlanks) + 1); }

// Whether a comment, from its semicolon to the next, is of a kind that annotate() writes.
bool is_annotation(std::string_view comment) {
  comment.remove_prefix(std::min(comment.find_first_not_of(kBlanks, 1), comment.size()));
  return comment.starts_with("preds =") || comment.starts_with("No predecessors") ||
         comment.starts_with("<label>") || comment.starts_with("[#uses=") ||
         (comment.starts_with('<') && comment.find("[#uses=") != std::string_view::npos);
}

// `text` starts outside any string, and runs to the end of its line. False if that is within a string.
bool append_without_annotations(std::string& out, std::string_view text) {
  bool in_string = false;
  size_t at = 0;
  for (; at < text.size() && (in_string || text[at] != ';'); ++at) in_string = in_string != (text[at] == '"');
  std::string kept(text.substr(0, at));
  while (at < text.size()) {
    const std::string_view comment = text.substr(at, text.find(';', at + 1) - at);
    if (!is_annotation(comment)) kept += comment;
    at += comment.size();
  }
  out += in_string ? kept : trimmed(kept);
  return !in_string;
}

// Takes back the last line of `out`, if it is a comment that stands for a label.
void drop_label_comment(std::string& out) {
  if (out.size() < 2) return;
  const size_t start = out.rfind('\n', out.size() - 2) + 1;
  const size_t first = out.find_first_not_of(kBlanks, start);
  if (std::string_view(out).substr(first).starts_with("; <label>")) out.resize(start);
}

}  // namespace

std::string annotate(const Module& module) {
  const std::vector<Note> notes = list_notes(module);
  auto next = notes.begin();
  std::string out, tail;
  for (size_t start = 0; start < module.text.size();) {
    const size_t end = std::min(module.text.find('\n', start), module.text.size());
    std::string_view line = text::without_return(module.text.substr(start, end - start));

    size_t code = line.size();  // how much of the line is known to be no comment
    tail.clear();
    for (; next != notes.end() && next->offset <= end; ++next) {
      if (!next->above) {
        code = std::min<size_t>(next->offset - start, line.size());
        tail += "  " + next->text;
      } else if (line.find_first_not_of(kBlanks) == next->offset - start) {
        drop_label_comment(out);
        out += next->text + '\n';
      }
    }
    out += line.substr(0, code);
    if (append_without_annotations(out, line.substr(code))) out += tail;
    out += '\n';
    start = end + 1;
  }
  return out;
}

}  // namespace lode::ir
