#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>

#include "source/glob.h"
#include "source/walk.h"

namespace lode::workspace {

// What --exclude and .ignore files say of paths that are not on disk, such as those of a commit.
class PathRules {
 public:
  // Gives the text of the .ignore file at a path, or "".
  using Read = std::function<std::string(const std::string& path)>;

  PathRules(const source::WalkRules& rules, Read read);

  // As a walk would put it; or "" if the path is kept.
  std::string why_left_out(std::string_view path, bool is_folder = false);

 private:
  struct Folder {
    const Folder* parent = nullptr;
    std::string path;
    std::string why_left_out;
    std::unique_ptr<source::GlobList> patterns;  // or null
  };

  const Folder& folder_at(std::string_view path);
  const Folder& add_folder(const Folder* parent, std::string_view path);
  std::string judge(const Folder& parent, std::string_view path, bool is_folder) const;

  source::GlobList excludes_;
  Read read_;  // or empty
  std::map<std::string, Folder, std::less<>> folders_;
};

}  // namespace lode::workspace
