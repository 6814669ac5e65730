#pragma once

#include <array>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "source/git_config.h"
#include "source/git_index.h"
#include "source/glob.h"
#include "source/walk.h"
#include "source/work_tree.h"

namespace lode::source {

bool is_version_control(std::string_view name);

// Which of the names that bear on ignoring a folder may hold.
struct Markers {
  bool git = true, git_ignore = true, ignore = true;
};

// What a walk knows of a work tree. Any thread may use it.
class GitState {
 public:
  explicit GitState(WorkTree work_tree);

  // Read at the first call, as only an entry that git's patterns name needs it.
  const TrackedPaths& tracked() const;

  // Those besides .gitignore files, the weakest first.
  std::array<std::string, 2> pattern_files() const {
    return {config.excludes_file, tree.common_dir + "/info/exclude"};
  }

  WorkTree tree;
  GitConfig config;

 private:
  mutable std::once_flag once_;
  mutable std::optional<TrackedPaths> tracked_;
};

// The rules in force within one folder; cheap to copy. Paths are absolute, and a folder's ends in '/'.
//
// --exclude comes first, then .ignore files from the nearest up, then git: .gitignore files up to the top
// of the nearest work tree, info/exclude and core.excludesFile. The first to name or negate a path decides.
class Ignores {
 public:
  // The rules that reach `root` from the folders above it. The root itself is never left out.
  Ignores(const std::string& root, const WalkRules& rules);

  // Adds the rules of the folder `path`, which is open as `fd`.
  void enter(int fd, const std::string& path, Markers markers);

  struct Ruling {
    const std::string* reason = nullptr;  // what names the entry, if anything does
    bool tracked = false;                 // so it is kept, though git's patterns name it

    bool left_out() const { return reason != nullptr && !tracked; }
  };
  // Of an entry of the folder, whose path has no last '/'.
  Ruling judge(std::string_view path, bool is_folder) const;

  // The rules that reach a subfolder that was judged so.
  Ignores below(const Ruling& ruling) const;

  const std::shared_ptr<const GitState>& git() const { return git_; }

 private:
  struct Layer {
    GlobList patterns;
    size_t folder_size;  // of the path that they are relative to
    std::string reason;
    std::shared_ptr<const Layer> outer;
  };
  using Layers = std::shared_ptr<const Layer>;

  void push(Layers& layers, const std::optional<std::string>& text, std::string_view file, size_t folder_size,
            bool ignore_case) const;

  std::shared_ptr<const std::string> root_;
  bool no_ignore_;
  Layers excludes_, ignore_files_, git_files_;
  std::shared_ptr<const GitState> git_;
  const std::string* only_tracked_ = nullptr;  // why git ignores the folder, all but what it tracks
};

}  // namespace lode::source
