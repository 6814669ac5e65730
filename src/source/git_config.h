#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace lode::source {

// The text of a file of settings or patterns, or nothing if it is missing, unreadable, special or over
// `limit` bytes. `flags` are added to open(2)'s.
std::optional<std::string> read_if_regular(int folder, const char* path, int flags = 0,
                                           size_t limit = 16 << 20);

// The few of git's settings that decide which files it ignores. They are read here because asking git
// takes 2 ms for each repository, in a sweep that every search waits for.
struct GitConfig {
  std::string excludes_file;  // core.excludesFile, or its default
  bool ignore_case = false;   // core.ignoreCase
  size_t id_size = 20;        // of an object's name in bytes, from extensions.objectFormat

  std::vector<std::string> files;  // every file consulted, present or not
};

// Reads the system's, the user's and the repository's files, and those that they include.
GitConfig read_git_config(const std::string& git_dir, const std::string& common_dir);

}  // namespace lode::source
