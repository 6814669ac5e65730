#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "source/glob.h"
#include "text/language.h"

namespace lode::workspace {

// What the settings file says. docs/settings.md describes it.
struct Settings {
  struct Encoding {
    std::string pattern;
    source::Glob files;
    std::string name;
  };

  text::LanguageMap languages;
  std::vector<Encoding> encodings;

  // That of the last glob that names the file; or "", for UTF-8.
  std::string_view encoding_of(std::string_view path) const;

  // Changes with each setting that decides how a file is read.
  uint64_t digest() const;
};

// Reads `path`; or, if that is empty, the user's own file, if there is one. Throws Error, naming the line.
Settings load_settings(const std::string& path);

// $VARIABLE/lode, or ~/FALLBACK/lode, as the XDG base directory specification has it; "" without a home.
std::string user_folder(const char* variable, std::string_view fallback);

}  // namespace lode::workspace
