#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "source/stamp.h"

namespace lode::source {

class Listings;

// Indexes store these values.
enum class EntryKind : uint8_t {
  File,
  Link,
  Special,         // a FIFO, socket or device
  Unreadable,      // a folder that cannot be listed, or an entry that cannot be examined
  VersionControl,  // .git, .hg, .svn, …
  Ignored,         // by .ignore, git or --exclude
};

struct Entry {
  std::string path;  // from the root. A folder that is left out is one entry, which ends in '/'
  EntryKind kind = EntryKind::File;
  Stamp stamp;       // of a file or link
  std::string note;  // a link's target; or why the entry is left out: "named by src/.ignore"
};

// What a tree leaves out.
struct WalkRules {
  bool no_ignore = false;             // disregard .ignore files and git
  std::vector<std::string> excludes;  // gitignore patterns, from the root

  bool operator==(const WalkRules&) const = default;
};

// The entries at or below each of `paths` (from the root; "" is all of it), in the byte order of their
// paths: just those that a walk of the whole root would give there. So a path that does not exist, or
// lies within a link or a folder that is left out, gives none. Runs on every core.
// Throws SystemError if the root cannot be listed.
std::vector<Entry> walk(const std::string& root, const std::vector<std::string>& paths,
                        const WalkRules& rules);

// The same entries in the same order, lent one at a time on the calling thread, which saves building them.
// Folders are listed through `listings`, if given.
void walk(const std::string& root, const std::vector<std::string>& paths, const WalkRules& rules,
          const std::function<void(const Entry&)>& visit, Listings* listings = nullptr);

}  // namespace lode::source
