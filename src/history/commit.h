#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/wording.h"

namespace lode::history {

// Counts from 0, parents before children. It holds for one History only: links use Commit::id.
using CommitNumber = uint32_t;

// Its text is borrowed from the History, and is UTF-8 unless the commit was written wrongly.
struct Commit {
  CommitNumber number = 0;
  std::string_view id;  // whole, in hexadecimal
  std::string_view author, email;
  std::string_view message;
  int64_t authored = 0, committed = 0;  // seconds since 1970
  std::vector<CommitNumber> parents;    // none at the edge of a shallow clone

  std::string_view summary() const { return message.substr(0, message.find_first_of("\r\n")); }
  // When it was authored, in UTC: "2024-05-01".
  std::string day() const { return format_time(authored, "%F"); }
};

// History files store these values.
enum class ChangeKind : uint32_t { Added, Modified, Deleted, Renamed, Copied };

// What a commit did to a file.
struct Change {
  ChangeKind kind = ChangeKind::Modified;
  std::string path;
  std::string old_path;  // before a rename or copy; else the same as `path`

  bool operator==(const Change&) const = default;
};

}  // namespace lode::history
