// The small files of an index. Each ends with a u64 checksum of the rest.
//
//   recipe    root | u8 no-ignore | u8 definitions | varint count | that many excludes
//             | u8 projects, unless 0
//   manifest  the recipe, as a string | u32 format version | u64 languages | u64 settings | i64 time
//             | u64 base catalog | u64 recent catalog, or 0
//             | with projects, varint count and that many mounts | a u64 for each segment
//   mount     name | project | branch | source | commit | submodules | u8 listed
//
// The recipe is all that cannot be derived from the tree, so it is in both, and in a form that no version
// changes.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "index/mount.h"
#include "index/part.h"
#include "source/walk.h"

namespace lode::index {

// What the user asked to have indexed.
struct Recipe {
  enum class Projects : uint8_t {
    None,
    Folders,  // each top-level folder is one, beside those that the settings list
    Listed,   // only those; the root is the settings file
  };

  std::string root;
  source::WalkRules rules;
  bool definitions = true;  // run ctags
  Projects projects = Projects::None;

  bool has_projects() const { return projects != Projects::None; }
  bool operator==(const Recipe&) const = default;
};

// Names the parts that make up an index at one time.
struct Manifest {
  Recipe recipe;
  uint32_t version = kFormatVersion;  // with any other, only the recipe is read
  uint64_t languages = 0;             // text::language_table_digest()
  uint64_t settings = 0;              // a digest of those that decide how a file is read
  int64_t updated = 0;                // ns since 1970
  PartId base = 0;
  PartId recent = 0;
  std::vector<PartId> segments;
  std::vector<Mount> mounts;  // by name

  bool operator==(const Manifest&) const = default;
};

std::string encode(const Recipe& recipe);
std::string encode(const Manifest& manifest);

// These throw CorruptData.
Recipe decode_recipe(std::string_view bytes);
Manifest decode_manifest(std::string_view bytes);

}  // namespace lode::index
