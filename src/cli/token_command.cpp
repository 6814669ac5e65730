#include "base/output.h"
#include "cli/commands.h"
#include "text/json.h"
#include "workspace/access.h"

namespace lode::cli {

int run_token(Arguments arguments) {
  const Options options("lode token USER",
                        "Makes a token for a user, and the line that the settings need for it.");
  const std::vector<std::string> operands = options.parse(arguments);
  if (operands.size() != 1 || !workspace::is_user_name(operands[0])) options.fail("give one user's name");
  const std::string token = workspace::make_token();
  std::string key;
  text::append_json_string(key, operands[0]);
  Output output;
  output.print("{}\n{} = \"{}\"\n", token, key, workspace::hash_token(token));
  output.flush();
  report(
      "give the first line to the user, and put the second under [access.tokens]; the token is kept nowhere");
  return kExitMatch;
}

}  // namespace lode::cli
