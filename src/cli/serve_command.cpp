#include <fmt/core.h>
#include <unistd.h>

#include <climits>

#include "base/output.h"
#include "browse/tree.h"
#include "cli/commands.h"
#include "cli/index_options.h"
#include "http/server.h"
#include "web/site.h"

namespace lode::cli {
namespace {

std::string machine_name() {
  char name[HOST_NAME_MAX + 1] = "";
  gethostname(name, sizeof name - 1);
  return name;
}

}  // namespace

int run_serve(Arguments arguments) {
  IndexOptions common;
  std::string address = "127.0.0.1";
  uint16_t port = 8080;
  bool is_public = false;
  bool has_projects = false;
  bool is_read_only = false;
  web::SiteOptions site_options;
  Options options("lode serve [OPTIONS] [DIR]", "Indexes and watches DIR, and serves its pages and API.");
  options.number("port", "listen on port N, not 8080; 0 is any free one", [&](uint64_t number) {
    if (number > UINT16_MAX) throw Error(fmt::format("--port: there is no port {}", number));
    port = number;
  });
  options.value("bind", "ADDRESS", "listen on this IP address, not 127.0.0.1", address);
  options.flag("public", "let anyone who can reach that address read the tree", is_public);
  options.value("host", "NAME", "answer to this name too; repeatable",
                [&](std::string_view name) { site_options.hosts.emplace_back(name); });
  options.flag("projects", "make each top-level folder a project, beside those in the settings",
               has_projects);
  options.flag("read-only", "DIR is a copy of an index: serve it, and each newer copy", is_read_only);
  common.add_to(options, false);
  std::vector<std::string> operands = options.parse(arguments);
  if (operands.size() > 1) options.fail("give one folder");
  if (is_read_only && (operands.empty() || has_projects))
    options.fail("--read-only takes the folder of an index, which remembers --projects");
  if (has_projects && operands.empty()) operands.emplace_back(".");
  workspace::Locator locator = common.locator();
  if (http::kind_of_host(address) == http::Host::Address) {
    if (!is_public && !locator.settings().access)
      throw Error(
          fmt::format("anyone who can reach {} could read the tree; set up [access] in the settings, or pass "
                      "--public to allow that",
                      address));
    site_options.hosts.push_back(machine_name());
  }

  const auto workspace =
      is_read_only ? locator.copied_to(operands[0]) : common.workspace_named(locator, operands, has_projects);
  if (has_projects) workspace->insist_on(index::Recipe::Projects::Folders);
  if (is_public) workspace->open_to_all();
  http::Server server(address, port);
  browse::Tree tree(workspace);
  site_options.connections = [&] { return server.connections(); };
  web::Site site(tree, std::move(site_options));

  Output output;
  output.print("http://{}:{}/\n", address.find(':') == address.npos ? address : '[' + address + ']',
               server.port());
  output.flush();
  server.run([&](const http::Request& request) { return site.answer(request); }, [&] { tree.cancel(); });
  return kExitMatch;
}

}  // namespace lode::cli
