#pragma once

#include <stop_token>
#include <string>
#include <vector>

#include "source/git.h"

namespace lode::source {

struct MirrorOptions {
  Deadline deadline = kNoDeadline;
  // The submodules of HEAD and of these refs are mirrored too, if submodule_url() allows it for those places.
  std::vector<std::string> branches;
  std::vector<std::string> submodule_places;
};

// Makes the bare repository `folder` hold the branches, tags and HEAD that `url` has now, creating it if need
// be. The URL is a path, or file, git, http, https or ssh; the user's own git and ssh settings apply.
// A user and password in it are not stored, and appear in no message and on no command line of http(s).
// The refs move only once their submodules are fetched, and stay if one that they have would be lost.
// Throws Error, TimedOut or Cancelled, and then the next call takes up the work.
Repository mirror(const std::string& url, const std::string& folder, const MirrorOptions& options = {},
                  const std::stop_token& stop = {});

}  // namespace lode::source
