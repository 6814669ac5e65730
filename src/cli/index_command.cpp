#include <fmt/core.h>

#include <chrono>
#include <optional>

#include "base/output.h"
#include "base/wording.h"
#include "cli/commands.h"
#include "cli/index_options.h"
#include "cli/progress_bar.h"
#include "source/glob.h"
#include "workspace/summary.h"

namespace lode::cli {

int run_index(Arguments arguments) {
  IndexOptions common;
  std::optional<bool> definitions;
  std::optional<bool> no_ignore;
  std::optional<index::Recipe::Projects> projects;
  std::optional<std::vector<std::string>> excludes;
  Options options(
      "lode index [OPTIONS] [DIR]",
      "Builds or updates the index whose root is DIR. It remembers the options that say what to index.");
  options.flag("no-defs", "leave out definitions, and so ctags", [&] { definitions = false; });
  options.flag("defs", "undo --no-defs", [&] { definitions = true; });
  options.flag("no-ignore", "disregard .ignore files and git's ignore rules", [&] { no_ignore = true; });
  options.flag("ignore", "undo --no-ignore", [&] { no_ignore = false; });
  options.value("exclude", "GLOB", "leave out what this gitignore pattern names; repeatable",
                [&](std::string_view glob) {
                  if (!source::Glob(glob).valid())
                    throw Error(fmt::format("--exclude: '{}' is not a valid glob", glob));
                  (excludes ? *excludes : excludes.emplace()).emplace_back(glob);
                });
  options.flag("no-exclude", "forget earlier --exclude patterns", [&] { excludes.emplace(); });
  options.flag("projects", "make each top-level folder a project, beside those in the settings",
               [&] { projects = index::Recipe::Projects::Folders; });
  options.flag("no-projects", "undo --projects", [&] { projects = index::Recipe::Projects::None; });
  common.add_to(options, false);
  const std::vector<std::string> operands = options.parse(arguments);
  if (operands.size() > 1) options.fail("give one folder");

  const auto start = std::chrono::steady_clock::now();
  workspace::Locator locator = common.locator();
  const auto workspace = common.workspace_named(
      locator, projects && operands.empty() ? std::vector<std::string>{"."} : operands, projects.has_value());
  ProgressBar bar(workspace->progress());
  workspace->build(
      [&](index::Recipe& recipe) {
        recipe.projects = projects.value_or(recipe.projects);
        recipe.definitions = definitions.value_or(recipe.definitions);
        recipe.rules.no_ignore = no_ignore.value_or(recipe.rules.no_ignore);
        recipe.rules.excludes = excludes.value_or(recipe.rules.excludes);
      },
      [&](const index::Snapshot& snapshot) {
        bar.finish();
        workspace->histories().read_all(snapshot);
        const workspace::Summary summary = workspace::summarize(snapshot);
        const std::string missing =
            snapshot.manifest().recipe.definitions ? workspace->why_no_definitions(snapshot) : "";
        for (const std::string& warning :
             {workspace::ignore_warning(snapshot, snapshot.findable_files()), missing}) {
          if (!warning.empty()) report(warning);
        }
        const std::chrono::duration<double> time = std::chrono::steady_clock::now() - start;
        report(fmt::format("indexed {}: {}, {}, in {:.2f} s", workspace->root(),
                           counted(summary.files, "file"), byte_size(summary.text_size), time.count()));
      });
  return kExitMatch;
}

}  // namespace lode::cli
