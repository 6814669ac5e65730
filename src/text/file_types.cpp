#include "text/file_types.h"

#include <map>
#include <set>

#include "text/language_table.h"
#include "text/words.h"

namespace lode::text {
namespace {

// Detection ignores case, so the glob does too: ".s" gives "*.[Ss]".
std::string glob_for(std::string_view file) {
  std::string glob = file.starts_with('.') ? "*" : "";
  for (const char c : file) {
    glob += is_letter(c) ? std::string{'[', static_cast<char>(c & ~0x20), c, ']'} : std::string{c};
  }
  return file.ends_with('.') ? glob + '*' : glob;
}

}  // namespace

std::vector<FileType> file_types() {
  std::map<std::string_view, std::set<std::string>> globs;
  for (const Language& language : languages()) {
    for (const std::string_view file : words::split(language_rows()[language.id].files)) {
      for (const std::string_view name : language.types()) globs[name].insert(glob_for(file));
    }
  }
  globs.erase("plain");  // whatever is left over, which no glob can say
  for (const LanguageRow& row : language_rows()) {
    for (std::string_view entry : words::split(row.ripgrep, ';')) {
      const std::vector<std::string_view> names = words::split(words::take(entry, ':'));
      const std::vector<std::string_view> theirs = words::split(entry);
      for (const std::string_view name : names)
        globs[name] = std::set<std::string>(theirs.begin(), theirs.end());
    }
  }
  std::vector<FileType> types;
  types.reserve(globs.size());
  for (const auto& [name, set] : globs) types.push_back({name, {set.begin(), set.end()}});
  return types;
}

}  // namespace lode::text
