#include "ir/summary.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "base/output.h"
#include "ir/lexer.h"
#include "text/json.h"

namespace lode::ir {
namespace {

constexpr uint32_t kMaxIndentedDepth = 20;
// An edge is listed as an exit of this many of the loops it leaves, or the lists could be quadratic in size.
constexpr int kMaxLoopsLeft = 32;

void append_member(std::string& out, std::string_view key, uint64_t number) {
  ((out += ",\"") += key) += "\":";
  append_number(out, number);
}

template <typename Item, typename Append>
void append_array(std::string& out, std::string_view key, const std::vector<Item>& items,
                  const Append& append) {
  ((out += ",\"") += key) += "\":[";
  for (const Item& item : items) {
    if (&item != items.data()) out += ',';
    append(out, item);
  }
  out += ']';
}

void append_loop(std::string& out, const LoopSummary& loop) {
  text::append_json_string(out += "{\"header\":", loop.header);
  append_member(out, "line", loop.line);
  append_member(out, "depth", loop.depth);
  if (loop.parent == kNone) {
    out += ",\"parent\":null";
  } else {
    append_member(out, "parent", loop.parent);
  }
  append_member(out, "blocks", loop.blocks);
  append_array(out, "latches", loop.latches, text::append_json_string);
  append_array(out, "exits", loop.exits, text::append_json_string);
  append_array(out, "inductions", loop.inductions, text::append_json_string);
  append_array(out, "reductions", loop.reductions,
               [](std::string& json, const LoopSummary::Reduction& reduction) {
                 text::append_json_string(json += "{\"phi\":", reduction.phi);
                 text::append_json_string(json += ",\"operation\":", reduction.operation);
                 json += '}';
               });
  out += '}';
}

void append_names(std::string& out, std::string_view title, const std::vector<std::string>& names) {
  if (!names.empty()) out += title;
  for (const std::string& name : names) (out += ' ') += name;
}

}  // namespace

const Summary& Summariser::summarise(const Module& module, const Function& function) {
  summary_ = {.function = unquoted(module.values[function.value].name),
              .line = function.line,
              .blocks = function.blocks.size(),
              .instructions = function.instructions.size(),
              .has_problem = function.has_problem};
  for (uint32_t i = function.instructions.begin; i < function.instructions.end; ++i) {
    summary_.uses += module.values[module.instructions[i].value].uses;
  }
  if (function.branches_back) describe_loops(module, function);
  return summary_;
}

void Summariser::describe_loops(const Module& module, const Function& function) {
  flow_.analyse(module, function);
  recurrences_.analyse(module, function, flow_);
  summary_.irreducible_cycles = flow_.irreducible_cycles();
  const auto label = [&](uint32_t block) { return module.blocks[function.blocks.begin + block].value; };
  auto& loops = summary_.loops;
  for (const Loop& loop : flow_.loops()) {
    summary_.depth = std::max(summary_.depth, loop.depth);
    loops.push_back(
        {module.spell(label(loop.header)), module.values[label(loop.header)].line, loop.depth, loop.parent});
    uint32_t last = kNone;
    for (const uint32_t from : flow_.predecessors()[loop.header]) {
      if (from != last && flow_.is_back_edge(from, loop.header))
        loops.back().latches.push_back(module.spell(label(from)));
      last = from;
    }
  }
  for (uint32_t block = 0; block < flow_.size(); ++block) {
    if (flow_.loop_of(block) != kNone) ++loops[flow_.loop_of(block)].blocks;
  }
  for (size_t i = loops.size(); i-- > 0;) {
    if (loops[i].parent != kNone) loops[loops[i].parent].blocks += loops[i].blocks;
  }
  list_exits(module, function);

  for (uint32_t i = function.instructions.begin; i < function.instructions.end; ++i) {
    const Role role = recurrences_.role(i);
    if (role == Role::kPlain) continue;
    const std::string phi = module.spell(module.instructions[i].value);
    const uint32_t loop = flow_.loop_of(module.instructions[i].block - function.blocks.begin);
    if (role == Role::kLcssa) summary_.lcssa_phis.push_back(phi);
    if (role == Role::kInduction) loops[loop].inductions.push_back(phi);
    if (is_reduction(role)) loops[loop].reductions.push_back({phi, role_name(role)});
  }
}

void Summariser::list_exits(const Module& module, const Function& function) {
  std::vector<uint32_t> last_exit(flow_.loops().size(), kNone);
  for (uint32_t block = 0; block < flow_.size(); ++block) {
    for (const uint32_t from : flow_.predecessors()[block]) {
      uint32_t loop = flow_.loop_of(from);
      for (int left = 0; left < kMaxLoopsLeft && loop != kNone && !flow_.contains(loop, block); ++left) {
        if (std::exchange(last_exit[loop], block) != block) {
          summary_.loops[loop].exits.push_back(
              module.spell(module.blocks[function.blocks.begin + block].value));
        }
        loop = flow_.loops()[loop].parent;
      }
    }
  }
}

void Summary::append_text(std::string& out, std::string_view file) const {
  out += fmt::format("{}:{}: @{}: blocks {}, instructions {}, uses {}, loops {}, depth {}", file, line,
                     function, blocks, instructions, uses, loops.size(), depth);
  if (irreducible_cycles > 0) out += fmt::format(", irreducible cycles {}", irreducible_cycles);
  out += '\n';
  for (const LoopSummary& loop : loops) {
    out.append(2 * std::min(loop.depth, kMaxIndentedDepth), ' ');
    out +=
        fmt::format("loop {}: line {}, depth {}, blocks {}", loop.header, loop.line, loop.depth, loop.blocks);
    append_names(out, "; latches", loop.latches);
    append_names(out, "; exits", loop.exits);
    append_names(out, "; inductions", loop.inductions);
    if (!loop.reductions.empty()) out += "; reductions";
    for (const auto& [phi, operation] : loop.reductions) out += fmt::format(" {} ({})", phi, operation);
    out += '\n';
  }
  append_names(out, "  LCSSA phis", lcssa_phis);
  if (!lcssa_phis.empty()) out += '\n';
}

void Summary::append_json(std::string& out, std::string_view file) const {
  text::append_json_string(out += "{\"file\":", file);
  text::append_json_string(out += ",\"function\":", function);
  append_member(out, "line", line);
  append_member(out, "blocks", blocks);
  append_member(out, "instructions", instructions);
  append_member(out, "uses", uses);
  append_member(out, "loops", loops.size());
  append_member(out, "depth", depth);
  append_member(out, "irreducible", irreducible_cycles);
  append_array(out, "loop_tree", loops, append_loop);
  append_array(out, "lcssa", lcssa_phis, text::append_json_string);
  out += has_problem ? ",\"parse_error\":true}" : "}";
}

std::string describe(const Problem& problem, const Module& module, std::string_view file) {
  const size_t line_start = module.text.substr(0, problem.offset).rfind('\n') + 1;
  return fmt::format("{}:{}:{}: {}", file, problem.line, problem.offset - line_start + 1, problem.reason);
}

}  // namespace lode::ir
