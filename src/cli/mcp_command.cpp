#include "browse/tree.h"
#include "cli/commands.h"
#include "cli/index_options.h"
#include "mcp/session.h"

namespace lode::cli {

int run_mcp(Arguments arguments) {
  IndexOptions common;
  Options options("lode mcp [OPTIONS] [DIR]",
                  "Gives a coding agent tools to search DIR, by the Model Context Protocol on standard input "
                  "and output.");
  common.add_to(options, false);
  const std::vector<std::string> operands = options.parse(arguments);
  if (operands.size() > 1) options.fail("give one folder");

  workspace::Locator locator = common.locator();
  // A client may start its servers in any folder, even `/`.
  if (operands.empty() && !locator.indexed("."))
    options.fail("this folder is not indexed or in a git work tree; name one");
  browse::Tree tree(workspace_named(locator, operands));
  mcp::serve_standard_streams(tree);
  return kExitMatch;
}

}  // namespace lode::cli
