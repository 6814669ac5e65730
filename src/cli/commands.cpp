#include "cli/commands.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstdio>

#include "base/error.h"
#include "base/output.h"

namespace lode::cli {
namespace {

struct Command {
  std::string_view name;
  std::string_view summary;
  int (*run)(Arguments);
};

int run_version(Arguments /*arguments*/) {
  fmt::print("lode {}\n", LODE_VERSION);
  return kExitMatch;
}

int run_help(Arguments arguments);

constexpr Command kCommands[] = {
    {"index", "build or update the index of a folder", run_index},
    {"search", "search for words, definitions, references and paths", run_search},
    {"lines", "print one file's \"Lines Matching\" page", run_lines},
    {"grep", "search for a regex, as ripgrep does", run_grep},
    {"ir", "match patterns in LLVM IR, list its loops, annotate it or draw it", run_ir},
    {"serve", "index and watch a folder, and serve its pages and API", run_serve},
    {"mcp", "give a coding agent tools, by the Model Context Protocol", run_mcp},
    {"status", "describe the index, and what it leaves out", run_status},
    {"--version", "print the version", run_version},
    {"--help", "print this list", run_help},
};

int run_help(Arguments /*arguments*/) {
  fmt::print("usage: lode COMMAND [ARGUMENTS]\n\nSearches and cross-references source code.\n\ncommands:\n");
  for (const Command& command : kCommands) fmt::print("  {:<10} {}\n", command.name, command.summary);
  fmt::print("\n`lode COMMAND --help` lists a command's options.\n");
  return kExitMatch;
}

int dispatch(Arguments arguments) {
  if (arguments.empty()) throw Error("no command given; `lode --help` lists them");
  std::string_view name = arguments[0];
  if (name == "-h" || name == "help") name = "--help";
  const auto* command = std::ranges::find(kCommands, name, &Command::name);
  if (command == std::end(kCommands)) {
    throw Error(fmt::format("unknown command '{}'; `lode --help` lists them", name));
  }
  return command->run(arguments.subspan(1));
}

}  // namespace

int run(Arguments arguments) {
  try {
    return dispatch(arguments);
  } catch (const HelpShown&) {
    return kExitMatch;
  } catch (const OutputClosed&) {
    return kExitMatch;
  } catch (const std::exception& error) {
    report(error.what());
    return kExitError;
  }
}

}  // namespace lode::cli
