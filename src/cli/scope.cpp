#include "cli/scope.h"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <unordered_set>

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

// Hands each of a command's files to it once, however its paths overlap.
class ScopeReader {
 public:
  ScopeReader(std::string current_folder, bool has_many_paths, const std::function<void(const Scope&)>& use)
      : current_folder_(std::move(current_folder)), has_many_paths_(has_many_paths), use_(use) {}

  // Returns those of the typed paths that the group's workspace does not cover.
  std::vector<std::string> read(const Group& group, workspace::Needs needs, bool is_last_group = false) {
    workspace::Workspace& workspace = *group.workspace;
    std::vector<std::string> uncovered = group.typed;
    std::vector<std::string> printed;
    std::vector<std::string> offered;
    needs.paths = group.paths;
    ProgressBar bar(workspace.progress());
    workspace.read(needs, [&](const index::Snapshot& snapshot) {
      bar.finish();
      uncovered.clear();
      for (size_t i = 0; i < group.paths.size(); ++i) {
        if (workspace::covers(snapshot, group.paths[i])) continue;
        uncovered.push_back(group.typed[i]);
        if (workspace.folder().is_stored()) advise_if_ignored(snapshot, group.typed[i], group.paths[i]);
      }
      if (!group.is_last_resort && uncovered.size() == group.paths.size()) return;
      Scope scope{
          workspace, snapshot, snapshot.findable_files(), {workspace.root(), current_folder_}, printed};
      if (const std::string warning = workspace::ignore_warning(snapshot, scope.files); !warning.empty())
        report(warning);
      report_unread(group, scope);
      if (std::ranges::count(group.paths, "") == 0) scope.files &= snapshot.under(group.paths);
      const bool more_follow = has_many_paths_ && !(is_last_group && uncovered.empty());
      scope.is_alone = !more_follow && seen_.empty();
      if (!scope.is_alone) offered = keep_unseen(scope);
      for (const std::string& path : printed) {
        if (const auto file = snapshot.find(path)) scope.files.erase(*file);
      }
      use_(scope);
    });
    seen_.insert(std::move_iterator(offered.begin()), std::move_iterator(offered.end()));
    return uncovered;
  }

  bool has_failed() const { return has_failed_; }

 private:
  void advise_if_ignored(const index::Snapshot& snapshot, std::string_view typed, std::string_view path) {
    for (; !path.empty() && !has_advised_; path = source::parent_of(path)) {
      auto entry = snapshot.find(path);
      if (!entry) entry = snapshot.find(std::string(path) + '/');
      has_advised_ = entry && snapshot.file(*entry).kind == index::FileKind::Ignored;
      if (!has_advised_) continue;
      report(
          fmt::format("reading {} directly, as it is ignored; adding --exclude '!/{}' to `lode index` would "
                      "take it in",
                      typed, path));
    }
  }

  // Names the files that were asked for and are not read in full; and, where `lode status` could not list
  // them later, those that are unreadable.
  void report_unread(const Group& group, const Scope& scope) {
    const index::Snapshot& snapshot = scope.snapshot;
    std::set<index::FileId> unread;
    for (const std::string& path : group.paths) {
      const auto file = snapshot.find(path);
      if (!file) continue;
      const index::File entry = snapshot.file(*file);
      const bool has_failed = !is_findable(entry.kind) && group.is_last_resort;
      if (has_failed || (is_findable(entry.kind) && !entry.note.empty())) unread.insert(*file);
      has_failed_ |= has_failed;
    }
    if (!scope.workspace.folder().is_stored()) {
      for (const index::FileId file : snapshot.under(group.paths) - snapshot.findable_files()) {
        if (snapshot.file(file).kind == index::FileKind::Unreadable) unread.insert(file);
      }
    }
    for (const index::FileId file : unread)
      report(fmt::format("{}: {}", scope.name(snapshot.path(file)), workspace::why_skipped(snapshot, file)));
  }

  // Returns the whole paths of those that it keeps.
  std::vector<std::string> keep_unseen(Scope& scope) const {
    std::vector<std::string> kept;
    for (const index::FileId file : scope.files.members()) {
      std::string path = source::join(scope.workspace.root(), scope.snapshot.path(file));
      if (seen_.contains(path)) {
        scope.files.erase(file);
      } else {
        kept.push_back(std::move(path));
      }
    }
    return kept;
  }

  std::string current_folder_;
  bool has_many_paths_;
  const std::function<void(const Scope&)>& use_;
  std::unordered_set<std::string> seen_;
  bool has_failed_ = false;
  bool has_advised_ = false;
};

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

bool read_scopes(const IndexOptions& options, std::vector<std::string> paths, workspace::Needs needs,
                 const std::function<void(const Scope&)>& use) {
  needs.refresh = options.refresh;
  workspace::Locator locator = options.locator();
  if (const auto listed = paths.empty() ? locator.listed() : nullptr) {
    ScopeReader(listed->root(), false, use).read({listed, {""}, {""}, true}, needs);
    return true;
  }
  if (paths.empty()) paths.emplace_back(".");
  std::vector<Group> groups;
  std::vector<std::string> direct;
  bool has_advised = false, are_all_there = true;
  for (const std::string& typed : paths) {
    if (::access(typed.c_str(), F_OK) != 0) {
      report(SystemError(typed).what());
      are_all_there = false;
      continue;
    }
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
  ScopeReader reader(locator.current_folder(), paths.size() > 1, use);
  for (const Group& group : groups) {
    const bool is_last = &group == &groups.back() && direct.empty();
    std::ranges::move(reader.read(group, needs, is_last), std::back_inserter(direct));
  }
  needs.refresh = true;
  for (const std::string& typed : direct) {
    // That fails within a version-control folder, for one.
    const std::optional<workspace::Place> in_tree = locator.despite_rules(typed);
    if (in_tree && reader.read({in_tree->workspace, {typed}, {in_tree->path}}, needs).empty()) continue;
    const workspace::Place place = locator.direct(typed);
    reader.read({place.workspace, {typed}, {place.path}, true}, needs);
  }
  return are_all_there && !reader.has_failed();
}

}  // namespace lode::cli
