#include "workspace/store.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>

#include "base/hash.h"
#include "source/path.h"
#include "text/unicode.h"
#include "workspace/settings.h"

namespace lode::workspace {

Store::Store(const std::string& path) : path_(path) {
  if (const char* named = std::getenv("LODE_INDEX"); path_.empty() && named != nullptr) path_ = named;
  if (path_.empty()) path_ = user_folder("XDG_CACHE_HOME", ".cache");
  if (!path_.empty()) path_ = std::filesystem::absolute(path_).lexically_normal();
}

index::Folder Store::folder_of(std::string_view root) const {
  if (path_.empty()) return {};
  std::string name(source::base_name(root).substr(0, 40));
  std::ranges::replace_if(name, [](char byte) { return !text::is_word_byte(byte); }, '_');
  return index::Folder(source::join(path_, fmt::format("{}-{:016x}", name, hash64(root))));
}

std::vector<index::Folder> Store::folders(State state) const {
  std::vector<index::Folder> folders;
  std::error_code ignored;
  for (const auto& entry : std::filesystem::directory_iterator(path_, ignored)) {
    index::Folder folder(entry.path());
    if (state == State::Committed ? folder.exists() : folder.is_only_begun())
      folders.push_back(std::move(folder));
  }
  std::ranges::sort(folders, {}, &index::Folder::path);
  return folders;
}

}  // namespace lode::workspace
