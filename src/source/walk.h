#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace lode::source {

// Metadata that changes when a file does.
struct Stamp {
  uint64_t size = 0;
  int64_t modified = 0;  // ns since 1970
  int64_t changed = 0;   // ctime, which cannot be put back
  uint64_t inode = 0;

  bool operator==(const Stamp&) const = default;
};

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
std::vector<Entry> walk(const std::string& root, const std::vector<std::string>& paths,
                        const WalkRules& rules);

}  // namespace lode::source
