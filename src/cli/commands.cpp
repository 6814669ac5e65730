#include "cli/commands.h"

#include <fmt/core.h>

#include <exception>

#include "base/output.h"

namespace lode::cli {
namespace {

int run_version(Arguments /*arguments*/) {
  fmt::print("lode {}\n", LODE_VERSION);
  return kExitMatch;
}

int run_manual(Arguments /*arguments*/) {
  print_manual();
  return kExitMatch;
}

int run_complete(Arguments arguments) {
  print_completions(std::vector<std::string_view>(arguments.begin(), arguments.end()));
  return kExitMatch;
}

constexpr Command kCommands[] = {
    {"index", "build or update the index of a folder", run_index},
    {"search", "search for words, definitions, references and paths", run_search},
    {"lines", "print one file's \"Lines Matching\" page", run_lines},
    {"grep", "search for a regex, as ripgrep does", run_grep},
    {"ir", "match patterns in LLVM IR, list its loops, annotate it or draw it", run_ir},
    {"serve", "index and watch a folder, and serve its pages and API", run_serve},
    {"mcp", "give a coding agent tools, by the Model Context Protocol", run_mcp},
    {"status", "describe the index, and what it leaves out", run_status},
    {"token", "make a token for a user of a server", run_token},
    {"--version", "print the version", run_version},
    {"--manual", "print the manual page, for `man -l -`", run_manual},
    {"--complete", "list the ways to finish the words that follow, for shells", run_complete},
};

}  // namespace

int dispatch(Arguments arguments) {
  return run_command("lode", "Searches and cross-references source code.", kCommands, arguments);
}

int run(Arguments arguments) {
  try {
    return dispatch(arguments);
  } catch (const Help& help) {
    print_help(help);
    return kExitMatch;
  } catch (const OutputClosed&) {
    return kExitMatch;
  } catch (const std::exception& error) {
    report(error.what());
    return kExitError;
  }
}

}  // namespace lode::cli
