#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <filesystem>

#include "base/output.h"
#include "base/parallel.h"
#include "base/terminal.h"
#include "base/wording.h"
#include "cli/commands.h"
#include "cli/scope.h"
#include "index/tagging.h"
#include "query/projects.h"
#include "workspace/summary.h"

namespace lode::cli {
namespace {

std::string shown(std::string_view name) {
  if (!is_terminal(1)) return std::string(name);
  std::string safe;
  append_safe_name(safe, name);
  return safe;
}

std::string age_text(int64_t updated) {
  using namespace std::chrono;
  const auto age = duration_cast<seconds>(system_clock::now().time_since_epoch() - nanoseconds(updated));
  if (age < 2min) return counted(std::max(age, 0s).count(), "second");
  if (age < 2h) return counted(age / 1min, "minute");
  return age < 48h ? counted(age / 1h, "hour") : counted(age / 24h, "day");
}

std::string definitions_text(const workspace::Workspace& workspace, const index::Snapshot& snapshot) {
  if (index::has_all_tags(snapshot)) return "complete";
  const std::string problem = workspace.why_no_definitions(snapshot);
  return problem.empty() ? "to be completed by `lode index` or the first defs: query" : problem;
}

void print_status(const workspace::Workspace& workspace, const index::Snapshot& snapshot, Output& output) {
  const workspace::Summary summary = workspace::summarize(snapshot);
  const index::Recipe& recipe = snapshot.manifest().recipe;
  output.print("root         {}\n", shown(recipe.root));
  output.print("text         {}, {}, {}\n", counted(summary.files, "file"), counted(summary.lines, "line"),
               byte_size(summary.text_size));
  output.print("skipped      {}\n", workspace::skipped_entries(snapshot).size());
  if (recipe.has_projects())
    output.print("projects     {}\n",
                 std::ranges::count_if(query::project_folders(snapshot), &query::ProjectFolder::is_default));
  if (recipe.rules.no_ignore) output.write("ignore rules disregarded\n");
  for (const std::string& exclude : recipe.rules.excludes) output.print("excluded     {}\n", shown(exclude));
  output.print("definitions  {}\n", definitions_text(workspace, snapshot));
  output.print("index        {}\n", shown(workspace.folder().path()));
  output.print("size         {} in {}, format {}\n", byte_size(summary.index_size),
               counted(snapshot.segments().size(), "segment"), index::kFormatVersion);
  output.print("updated      {} ago\n", age_text(snapshot.manifest().updated));
}

int list_indexes(const workspace::Store& store, bool prune, Output& output) {
  for (const index::Folder& folder : store.folders()) {
    const std::optional<index::Recipe> recipe = folder.read_recipe();
    if (!recipe) continue;
    std::error_code ignored;
    const bool is_gone =
        std::filesystem::status(recipe->root, ignored).type() == std::filesystem::file_type::not_found;
    const std::string size = byte_size(folder.size());
    if (!prune) {
      output.print("{:>10}  {}{}\n", size, shown(recipe->root), is_gone ? "  (gone)" : "");
    } else if (is_gone) {
      folder.destroy();
      output.print("removed the index of {}, {}\n", shown(recipe->root), size);
    }
  }
  for (const index::Folder& folder : store.folders(workspace::Store::State::OnlyBegun)) {
    const std::string size = byte_size(folder.size());
    if (!prune) {
      output.print("{:>10}  {}  (unfinished)\n", size, shown(folder.path()));
    } else if (const bool is_abandoned = static_cast<bool>(folder.lock(index::Folder::Lock::Files, false));
               is_abandoned) {
      folder.destroy();
      output.print("removed the unfinished index {}, {}\n", shown(folder.path()), size);
    }
  }
  output.flush();
  return kExitMatch;
}

}  // namespace

int run_status(Arguments arguments) {
  IndexOptions common;
  bool skipped = false;
  bool verify = false;
  bool all = false;
  bool prune = false;
  Options options("lode status [OPTIONS] [DIR]", "Describes the index of the current folder, or of DIR.");
  options.flag("skipped", "list each file that is left out, and why", skipped);
  options.flag("verify", "check every checksum, and repair any damage", verify);
  options.flag("all", "list every index in the store", all);
  options.flag("prune", "remove the indexes of trees that are gone, and unfinished ones", prune);
  common.add_to(options, false);
  const std::vector<std::string> operands = options.parse(arguments);
  if (operands.size() > 1) options.fail("give one folder");

  Output output;
  workspace::Locator locator = common.locator();
  if (all || prune) return list_indexes(locator.store(), prune, output);
  const std::string folder = operands.empty() ? "." : operands[0];
  const auto listed = operands.empty() ? locator.listed() : nullptr;
  const auto place = listed ? workspace::Place{listed} : locator.indexed(folder);
  if (!place || !place->workspace->folder().exists()) {
    report(fmt::format("{0} is not indexed; `lode index {0}` indexes it", folder));
    return kExitNoMatch;
  }
  workspace::Workspace& workspace = *place->workspace;
  workspace.read({.refresh = skipped}, [&](const index::Snapshot& snapshot) {
    const std::vector<const index::Part*> parts = snapshot.parts();
    if (verify) parallel_for(parts.size(), 1, [&](size_t part, size_t) { parts[part]->verify(); });
    if (skipped) {
      const PathNamer name(workspace.root(), listed ? workspace.root() : locator.current_folder());
      for (const auto& [file, reason] : workspace::skipped_entries(snapshot)) {
        output.print("{}: {}\n", shown(name(snapshot.path(file))), shown(reason));
      }
    } else {
      print_status(workspace, snapshot, output);
      if (verify) output.write("checksums    all correct\n");
    }
  });
  output.flush();
  return kExitMatch;
}

}  // namespace lode::cli
