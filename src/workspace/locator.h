#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>

#include "workspace/settings.h"
#include "workspace/store.h"
#include "workspace/workspace.h"

namespace lode::workspace {

// A path that a user has named, as a part of a tree.
struct Place {
  std::shared_ptr<Workspace> workspace;
  std::string path;  // from its root
};

// Finds the roots of the paths that one command names. Its calls throw SystemError if a path does not exist.
class Locator {
 public:
  // `store` and `config` are the values of --index and --config, or empty.
  Locator(const std::string& store, const std::string& config, Workspace::Notify notify);

  const Store& store() const { return store_; }
  const Settings& settings() const { return *settings_; }
  const std::string& current_folder() const { return current_folder_; }

  // Within the current folder's root, if it has one, or else within the path's own, if that is indexed
  // already. Whether the index covers the path, covers() tells once there is a snapshot.
  std::optional<Place> indexed(const std::string& path);

  // Within the current folder, read afresh and not kept, if the path is there and that has no root.
  std::optional<Place> unindexed(const std::string& path);

  // Within the tree that it lies in, if any, so that its files have the paths that an index would give them.
  // It is read afresh and not kept. Ignore rules do not apply to the path itself, or to the folders above.
  std::optional<Place> despite_rules(const std::string& path);

  // The same, but the root is the path itself, or a file's folder.
  Place direct(const std::string& path);

  // The workspace whose root is `folder` itself.
  std::shared_ptr<Workspace> rooted_at(const std::string& folder);

  // That of the projects which a file named by --config lists; or null, if there is no such file.
  std::shared_ptr<Workspace> listed();

  // A read-only one over an index's folder, or over a store with just one.
  std::shared_ptr<Workspace> copied_to(const std::string& folder);

 private:
  std::optional<std::string> root_of(std::string folder, bool may_be_new) const;

  Store store_;
  std::shared_ptr<const Settings> settings_;
  Workspace::Notify notify_;
  bool has_own_config_;
  std::string current_folder_;
  std::optional<std::string> current_root_;
  std::shared_ptr<Workspace> unindexed_;
  std::map<std::string, std::shared_ptr<Workspace>> workspaces_;
};

// Whether the snapshot has `path`, from its root, rather than leaving it or a folder above it out.
bool covers(const index::Snapshot& snapshot, const std::string& path);

// Hides the files that have no path below the root: those of commits, and of projects that are elsewhere.
void keep_to_root(index::Snapshot& snapshot);

}  // namespace lode::workspace
