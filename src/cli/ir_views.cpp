// `lode ir annotate` and `lode ir cfg`.

#include "cli/commands.h"
#include "cli/ir_commands.h"
#include "ir/annotate.h"
#include "ir/drawing.h"
#include "ir/parser.h"

namespace lode::cli {

int run_ir_annotate(Arguments arguments) {
  const Options options("lode ir annotate FILE",
                        "Prints the file with each value's type and uses, and each block's predecessors.");
  const std::vector<std::string> operands = options.parse(arguments);
  if (operands.size() != 1) options.fail("expected one file");

  WholeFileReader reader;
  ir::Parser parser;
  const ir::Module& module = parser.parse(reader.read(operands[0]));
  warn_of_problems(module, operands[0]);
  print_text(ir::annotate(module));
  return kExitMatch;
}

int run_ir_cfg(Arguments arguments) {
  bool svg = false;
  Options options("lode ir cfg [--svg] FILE FUNCTION",
                  "Prints a function's control-flow graph, with loops boxed and back edges dashed.");
  options.flag("dot", "print Graphviz's DOT (the default)", svg, false);
  options.flag("svg", "print SVG, laid out by Graphviz's dot", svg);
  const std::vector<std::string> operands = options.parse(arguments);
  if (operands.size() != 2) options.fail("expected a file and a function");

  WholeFileReader reader;
  ir::Parser parser;
  const ir::Module& module = parser.parse(reader.read(operands[0]));
  const ir::Function& function = module.function_named(operands[1]);
  if (function.has_problem) warn_of_problems(module, operands[0]);
  print_text(svg ? ir::draw_svg(module, function) : ir::draw_dot(module, function));
  return kExitMatch;
}

}  // namespace lode::cli
