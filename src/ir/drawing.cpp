#include "ir/drawing.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/process.h"
#include "base/terminal.h"
#include "ir/flow.h"
#include "ir/lexer.h"
#include "text/cutting.h"

namespace lode::ir {
namespace {

constexpr size_t kMaxShownInstructions = 12;
constexpr size_t kMaxShownBytes = 72;
constexpr uint32_t kMaxBoxedDepth = 24;  // dot recurses on boxes
constexpr uint32_t kMaxDrawnBlocks = 3000;
constexpr uint32_t kMaxDrawnEdges = 10000;
constexpr std::chrono::seconds kLayoutTime{30};

// The inside of a DOT string that shows the start of `text`, as text.
std::string shown(std::string_view text) {
  const size_t size = text::character_start(text, kMaxShownBytes);
  std::string line = on_one_line(text.substr(0, size));
  std::ranges::replace(line, '\t', ' ');
  std::string safe, escaped;
  append_safe_name(safe, line);
  for (const char c : safe) {
    if (c == '"' || c == '\\') escaped += '\\';
    escaped += c;
    if (c == '&') escaped += "amp;";
  }
  return size < text.size() ? escaped + "…" : escaped;
}

std::string link_text(std::string_view link) {
  std::string escaped;
  for (const char c : link) {
    if (c == '&') {
      escaped += "&amp;";
    } else if (c <= ' ' || c > '~' || std::string_view("\"'<>\\").find(c) != std::string_view::npos) {
      escaped += fmt::format("%{:02X}", static_cast<uint8_t>(c));
    } else {
      escaped += c;
    }
  }
  return escaped;
}

class Drawing {
 public:
  Drawing(const Module& module, const Function& function, std::string_view link)
      : module_(module), function_(function), link_(link_text(link)) {
    flow_.analyse(module, function);
  }

  std::string dot() && {
    out_ = fmt::format(
        "digraph cfg {{\n  label=\"{}\"; labelloc=t; labeljust=l; fontname=\"Courier\"; newrank=true;\n",
        shown(module_.spell(function_.value)));
    // Without these limits, dot takes minutes over a few hundred tangled blocks.
    if (flow_.size() > 100) out_ += "  nslimit=2; nslimit1=2; mclimit=0.3;\n";
    out_ +=
        "  node [shape=box, fontname=\"Courier\", fontsize=10, style=filled, fillcolor=white];\n"
        "  edge [fontname=\"Courier\", fontsize=9];\n";
    write_blocks();
    for (uint32_t block = 0; block < flow_.size(); ++block) write_edges(block);
    return std::move(out_ += "}\n");
  }

 private:
  const Block& block_at(uint32_t block) const { return module_.blocks[function_.blocks.begin + block]; }

  void write_blocks() {
    std::vector<Edge> members;
    for (uint32_t block = 0; block < flow_.size(); ++block) {
      if (flow_.loop_of(block) == kNone) write_block(block);
      if (flow_.loop_of(block) != kNone) members.push_back({flow_.loop_of(block), block});
    }
    Graph blocks_of;
    blocks_of.assign(flow_.loops().size(), members);
    uint32_t open = 0;
    for (uint32_t index = 0; index < flow_.loops().size(); ++index) {
      const Loop& loop = flow_.loops()[index];
      if (loop.depth <= kMaxBoxedDepth) {
        for (; open >= loop.depth; --open) out_ += "  }\n";
        out_ += fmt::format(
            "  subgraph cluster_{} {{\n  label=\"loop {}\"; class=\"loop\"; style=rounded; color=steelblue; "
            "fontsize=10;\n",
            index, shown(module_.spell(block_at(loop.header).value)));
        ++open;
      }
      for (const uint32_t block : blocks_of[index]) write_block(block);
    }
    for (; open > 0; --open) out_ += "  }\n";
  }

  void write_block(uint32_t index) {
    const Block& block = block_at(index);
    const Value& label = module_.values[block.value];
    out_ += fmt::format("  b{} [label=\"{}:\\l", index, shown(label.name));
    const Range range = block.instructions;
    for (uint32_t i = range.begin; i < range.end; ++i) {
      if (i == range.begin + kMaxShownInstructions - 2 && range.size() > kMaxShownInstructions) {
        out_ += fmt::format("  … {} more\\l", range.end - 1 - i);
        i = range.end - 1;
      }
      const Instruction& instruction = module_.instructions[i];
      out_ +=
          "  " + shown(module_.text.substr(instruction.begin, instruction.end - instruction.begin)) + "\\l";
    }
    out_ += fmt::format(R"(", tooltip="line {}")", label.line);
    if (!link_.empty()) out_ += fmt::format(R"(, href="{}{}")", link_, label.line);
    if (flow_.is_irreducible(index)) out_ += R"(, class="irreducible", fillcolor=cornsilk)";
    if (!flow_.walk().visited(index)) out_ += R"(, class="unreachable", fillcolor=gray90)";
    out_ += "];\n";
  }

  void write_edges(uint32_t from) {
    const auto all = flow_.successors()[from];
    if (all.empty()) return;
    const bool conditional =
        module_.instructions[block_at(from).instructions.end - 1].opcode == Opcode::kBr && all.size() == 2 &&
        all[0] != all[1];
    std::vector<uint32_t> targets(all.begin(), all.end());
    if (!conditional) {
      std::ranges::sort(targets);
      targets.erase(std::ranges::unique(targets).begin(), targets.end());
    }
    for (const uint32_t to : targets) {
      std::string style = !conditional ? "" : to == all[0] ? "label=\" T\"" : "label=\" F\"";
      if (flow_.is_back_edge(from, to)) {
        style += conditional ? ", " : "";
        style += R"(class="back", style=dashed, color=firebrick)";
      }
      out_ += style.empty() ? fmt::format("  b{} -> b{};\n", from, to)
                            : fmt::format("  b{} -> b{} [{}];\n", from, to, style);
    }
  }

  const Module& module_;
  const Function& function_;
  std::string link_;
  Flow flow_;
  std::string out_;
};

}  // namespace

std::string draw_dot(const Module& module, const Function& function, std::string_view link) {
  return Drawing(module, function, link).dot();
}

std::string draw_svg(const Module& module, const Function& function, std::string_view link) {
  size_t edges = 0;
  for (uint32_t i = function.instructions.begin; i < function.instructions.end; ++i) {
    if (is_terminator(module.instructions[i].opcode)) edges += module.instructions[i].labels.size();
  }
  if (function.blocks.size() > kMaxDrawnBlocks || edges > kMaxDrawnEdges) {
    throw Error(
        fmt::format("{} has {} blocks and {} edges, too many to lay out; its graph can still be had as DOT",
                    module.spell(function.value), function.blocks.size(), edges));
  }
  if (find_program("dot").empty())
    throw Error("drawing a graph as SVG needs Graphviz's `dot`, which is not on PATH");
  Process dot({{"dot", "-Tsvg"}});
  dot.send(draw_dot(module, function, link));
  std::string svg;
  const int status = dot.finish(svg, after(kLayoutTime));
  const size_t start = svg.find("<svg");
  if (start == std::string::npos || svg.find("</svg>") == std::string::npos) {
    throw Error(fmt::format("dot failed with status {}: {}", status, dot.errors()));
  }
  return svg.substr(start);
}

}  // namespace lode::ir
