#include "browse/tree.h"
#include "cli/commands.h"
#include "cli/index_options.h"
#include "mcp/session.h"

namespace lode::cli {

int run_mcp(Arguments arguments) {
  IndexOptions common;
  std::string user;
  Options options("lode mcp [OPTIONS] [DIR]",
                  "Gives a coding agent tools to search DIR, by the Model Context Protocol on standard input "
                  "and output.");
  options.value("user", "NAME", "with [access] in the settings, show what this user may read", user);
  common.add_to(options, false);
  const std::vector<std::string> operands = options.parse(arguments);
  if (operands.size() > 1) options.fail("give one folder");

  workspace::Locator locator = common.locator();
  // A client may start its servers in any folder, even `/`.
  if (operands.empty() && !locator.listed() && !locator.indexed("."))
    options.fail("this folder is not indexed or in a git work tree; name one");
  if (!workspace::Viewer(std::make_shared<workspace::Settings>(locator.settings()), user)
           .may_read_something())
    options.fail(user.empty() ? "the settings control access; say who you are with --user"
                              : "the settings let this user read nothing");
  browse::Tree tree(common.workspace_named(locator, operands), user);
  mcp::serve_standard_streams(tree);
  return kExitMatch;
}

}  // namespace lode::cli
