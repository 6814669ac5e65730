#include <fmt/core.h>

#include <atomic>

#include "base/error.h"
#include "base/output.h"
#include "base/parallel.h"
#include "cli/commands.h"
#include "cli/ir_commands.h"
#include "ir/parser.h"
#include "ir/summary.h"

namespace lode::cli {
namespace {

struct FactsWorker {
  WholeFileReader reader;
  ir::Parser parser;
  ir::Summariser summariser;
};

}  // namespace

int run_ir_facts(Arguments arguments) {
  bool json = false;
  Options options(
      "lode ir facts [--json] FILE...",
      "Prints the size and the loops of each function that the files define. `-` is standard input.");
  options.flag("json", "print a JSON object for each function", json);
  const std::vector<std::string> paths = options.parse(arguments);
  if (paths.empty()) options.fail("no file given");

  std::vector<FactsWorker> workers(core_count());
  std::atomic<bool> failed = false;
  print_in_order(paths.size(), 2, [&](size_t item, size_t index, std::string& out) {
    FactsWorker& worker = workers[index];
    try {
      const ir::Module& module = worker.parser.parse(worker.reader.read(paths[item]));
      warn_of_problems(module, paths[item]);
      for (const ir::Function& function : module.functions) {
        const ir::Summary& summary = worker.summariser.summarise(module, function);
        if (json) {
          summary.append_json(out, paths[item]);
          out += '\n';
        } else {
          summary.append_text(out, paths[item]);
        }
      }
    } catch (const Error& error) {
      report(error.what());
      failed = true;
    }
  });
  return failed ? kExitError : kExitMatch;
}

}  // namespace lode::cli
