#include "workspace/settings.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <ranges>

#include "base/bytes.h"
#include "base/hash.h"
#include "source/path.h"

namespace lode::workspace {

std::string_view Settings::encoding_of(std::string_view file) const {
  for (const Encoding& encoding : encodings | std::views::reverse) {
    if (encoding.files.covers(file)) return encoding.name;
  }
  return {};
}

bool Settings::lists_projects() const {
  return std::ranges::any_of(projects, [](const auto& project) { return project.second.is_listed(); });
}

uint64_t Settings::digest() const {
  std::string bytes;
  put_fixed(bytes, languages.digest());
  for (const Encoding& encoding : encodings) {
    put_string(bytes, encoding.pattern);
    put_string(bytes, encoding.name);
  }
  return hash64(bytes);
}

std::string user_folder(const char* variable, std::string_view fallback) {
  if (const char* base = std::getenv(variable); base != nullptr && base[0] == '/')
    return source::join(base, "lode");
  const char* home = std::getenv("HOME");
  return home != nullptr && home[0] == '/' ? fmt::format("{}/{}/lode", home, fallback) : "";
}

}  // namespace lode::workspace
