#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/file.h"
#include "index/folder.h"
#include "index/manifest.h"
#include "source/walk.h"
#include "workspace/path_rules.h"

namespace lode::workspace {

// Where the files of an index come from: its root, and for each mount a folder or a commit. In these calls
// a null mount stands for the root. It borrows all that it is made of.
struct Layout {
  const index::Recipe& recipe;
  std::span<const index::Mount> mounts;
  const index::Folder& index;

  const index::Mount* mount_of(std::string_view path) const { return index::mount_of(mounts, path); }

  // Absolute.
  std::string source_of(const index::Mount* mount) const;

  // Where a listed project's source is below the root, which then leaves it to the project; or "".
  std::string place_in_root(const index::Mount& mount) const;

  // The recipe's, as seen from that source, and one that keeps the store out of its own indexes.
  source::WalkRules rules_of(const index::Mount* mount) const;

  // Why a path within a mount is left out, or "". A branch leaves out what its own .ignore files name, and
  // what those of its project's own folder do. `read` gives the text of one, from its path in the index.
  using Judge = std::function<std::string(std::string_view path, bool is_folder)>;
  Judge judge_of(const index::Mount* mount, const PathRules::Read& read) const;

  // Like source::walk() over `paths` within a mount, but the entries have the index's paths. A commit is
  // walked whole. Each of its files has its blob's id for a note, and the same in its stamp. A submodule
  // that is at hand is walked too, and its .git has "COMMIT REPOSITORY" for a note, the path being within the
  // mount's source.
  void walk(const index::Mount* mount, const std::vector<std::string>& paths,
            const std::function<void(const source::Entry&)>& visit, source::Listings* listings) const;

  // A file's bytes as they are at its source. Throws SystemError if it is gone, and Error if git fails.
  Descriptor open(const std::string& path) const;
};

// The gitignore pattern that names just this path.
std::string pattern_for(std::string_view path);

// Whether two stamps of files in commits are of the same blob.
inline bool is_same_blob(const source::Stamp& one, const source::Stamp& other) {
  return one.changed == other.changed && one.inode == other.inode;
}

}  // namespace lode::workspace
