#include "cli/scope.h"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "base/output.h"
#include "cli/progress_bar.h"
#include "source/path.h"
#include "workspace/summary.h"

namespace lode::cli {
namespace {

struct Group {
  std::shared_ptr<workspace::Workspace> workspace;
  std::vector<std::string> typed;
  std::vector<std::string> paths;  // the same, from the root
  bool is_last_resort = false;
};

// Returns those of the typed paths that the index does not cover.
std::vector<std::string> read_group(const Group& group, const std::string& current_folder,
                                    workspace::Needs needs, const std::function<void(const Scope&)>& use) {
  workspace::Workspace& workspace = *group.workspace;
  std::vector<std::string> uncovered = group.typed;
  std::vector<std::string> printed;
  needs.paths = group.paths;
  ProgressBar bar(workspace.progress());
  workspace.read(needs, [&](const index::Snapshot& snapshot) {
    bar.finish();
    uncovered.clear();
    for (size_t i = 0; i < group.paths.size(); ++i) {
      if (!workspace::covers(snapshot, group.paths[i])) {
        uncovered.push_back(group.typed[i]);
      } else if (const auto file = snapshot.find(group.paths[i]);
                 file && !snapshot.file(*file).note.empty()) {
        report(fmt::format("{}: {}", group.typed[i], workspace::why_skipped(snapshot, *file)));
      }
    }
    if (!group.is_last_resort && uncovered.size() == group.paths.size()) return;
    index::FileSet files = snapshot.findable_files();
    if (const std::string warning = workspace::ignore_warning(snapshot, files); !warning.empty())
      report(warning);
    files &= snapshot.under(group.paths);
    for (const std::string& path : printed) {
      if (const auto file = snapshot.find(path)) files.erase(*file);
    }
    use({workspace, snapshot, std::move(files), {workspace.root(), current_folder}, printed});
  });
  return uncovered;
}

}  // namespace

PathNamer::PathNamer(std::string root, std::string current_folder)
    : root_(std::move(root)), current_folder_(std::move(current_folder)) {
  const std::string top = source::join(root_, "x");
  const std::string inside = source::join(current_folder_, "x");
  here_ = inside.starts_with(top.substr(0, top.size() - 1))
              ? inside.substr(top.size() - 1, inside.size() - top.size())
              : "/";
}

std::string PathNamer::operator()(std::string_view path) const {
  if (path.starts_with(here_)) return std::string(path.substr(here_.size()));
  return std::filesystem::path(source::join(root_, path)).lexically_relative(current_folder_);
}

void read_scopes(const IndexOptions& options, std::vector<std::string> paths, workspace::Needs needs,
                 const std::function<void(const Scope&)>& use) {
  needs.refresh = options.refresh;
  workspace::Locator locator = options.locator();
  if (const auto listed = paths.empty() ? locator.listed() : nullptr) {
    read_group({listed, {""}, {""}, true}, listed->root(), needs, use);
    return;
  }
  if (paths.empty()) paths.emplace_back(".");
  std::vector<Group> groups;
  std::vector<std::string> direct;
  bool has_advised = false;
  for (const std::string& typed : paths) {
    std::optional<workspace::Place> place = locator.indexed(typed);
    if (!place && std::filesystem::is_directory(typed) && !std::exchange(has_advised, true)) {
      report(fmt::format("reading {0} directly; `lode index {0}` would make searches there faster", typed));
    }
    if (!place) place = locator.unindexed(typed);
    if (!place) {
      direct.push_back(typed);
      continue;
    }
    auto group = std::ranges::find(groups, place->workspace, &Group::workspace);
    if (group == groups.end()) group = groups.insert(group, {place->workspace});
    group->typed.push_back(typed);
    group->paths.push_back(std::move(place->path));
  }
  for (const Group& group : groups) {
    std::ranges::move(read_group(group, locator.current_folder(), needs, use), std::back_inserter(direct));
  }
  needs.refresh = true;
  for (const std::string& typed : direct) {
    const workspace::Place place = locator.direct(typed);
    read_group({place.workspace, {typed}, {place.path}, true}, locator.current_folder(), needs, use);
  }
}

}  // namespace lode::cli
