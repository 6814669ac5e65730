#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "source/glob.h"
#include "source/stamp.h"
#include "text/language.h"
#include "workspace/access.h"

namespace lode::workspace {

// A [projects.NAME]. With neither a path nor a URL, it is about the top-level folder of that name.
struct ProjectSettings {
  std::string path;                     // absolute
  std::string url;                      // may hold credentials: show it through source::public_url()
  std::vector<std::string> branches;    // globs
  std::vector<std::string> submodules;  // the URLs below which a mirror may fetch them, as secret as `url`
  std::vector<std::string> groups;
  std::optional<AllowList> allow;

  bool is_listed() const { return !path.empty() || !url.empty(); }
  bool operator==(const ProjectSettings&) const = default;
};

// What the settings file says. docs/settings.md describes it.
struct Settings {
  struct Encoding {
    std::string pattern;
    source::Glob files;
    std::string name;
  };

  std::string path;     // of the file, absolute; or ""
  source::Stamp stamp;  // of the file, once it was read

  text::LanguageMap languages;
  std::vector<Encoding> encodings;
  std::map<std::string, ProjectSettings, std::less<>> projects;
  int64_t fetch_every = 600;     // seconds; 0 is only when asked
  int64_t fetch_timeout = 3600;  // seconds
  std::optional<Access> access;

  bool lists_projects() const;

  // That of the last glob that names the file; or "", for UTF-8.
  std::string_view encoding_of(std::string_view file) const;

  // Changes with each setting that decides how a file is read.
  uint64_t digest() const;
};

// Reads `path`; or, if that is empty, the user's own file, if there is one. Throws Error, naming the line.
Settings load_settings(const std::string& path);

// $VARIABLE/lode, or ~/FALLBACK/lode, as the XDG base directory specification has it; "" without a home.
std::string user_folder(const char* variable, std::string_view fallback);

}  // namespace lode::workspace
