#pragma once

#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "base/error.h"
#include "index/snapshot.h"
#include "workspace/workspace.h"

namespace lode::browse {

// No such file, folder or function is there for this caller.
class NotFound : public Error {
 public:
  using Error::Error;
};

// What a caller has asked to search. With no projects or groups, all projects.
struct Selection {
  std::vector<std::string> projects;  // or the folders of their branches
  std::vector<std::string> groups;
  std::string branch;  // "" is each project's default
};

// What one caller may see of the tree, for one call. That call may be abandoned and made again, after a
// repair or with definitions, so it must change nothing.
struct View {
  const index::Snapshot& snapshot;
  workspace::Workspace& workspace;
  std::stop_token stop;
  bool has_waited_for_definitions = false;
  workspace::Viewer viewer{workspace.settings().current(), ""};  // for whom the snapshot is restricted
  Selection selection;

  // Thrown by require_definitions(), for Tree::read() to catch.
  struct DefinitionsWanted {};

  // Returns only once the snapshot has all the definitions that it can have. Call it early.
  void require_definitions() const;

  void check_stop() const {
    if (stop.stop_requested()) throw Cancelled();
  }

  // A findable file. Slashes around the path do not count. Throws NotFound.
  index::FileId file(std::string_view path) const;
  // The same, if it has content. Throws Error otherwise.
  index::FileId text_file(std::string_view path) const;
  // The findable files at or below `path`; for the root, those of the selection. Throws NotFound.
  index::FileSet files_under(std::string_view path, bool on_all_branches = false) const;

  bool has_projects() const { return snapshot.manifest().recipe.has_projects(); }
  // Whether the selection has this name, or a group that does.
  bool names(std::string_view project) const;

  // That of the repository which holds `path`, unless the index leaves that out; or null. Throws NotReady.
  std::shared_ptr<const history::History> history_of(std::string_view path) const;
  // Whether that gives one. This is quick.
  bool has_history(std::string_view path) const;
};

// A view of only some of another's files.
class NarrowView {
 public:
  NarrowView(const View& whole, const index::FileSet& files);
  NarrowView(const NarrowView&) = delete;

  operator const View&() const { return view_; }

 private:
  index::Snapshot snapshot_;
  View view_;
};

// "a/b" for "/a/b/", "./a/b" or "a/b"; "" for ".".
std::string_view trim_path(std::string_view path);

}  // namespace lode::browse
