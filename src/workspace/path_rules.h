#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "source/glob.h"
#include "source/walk.h"

namespace lode::workspace {

// What --exclude and .ignore files say of paths that are not on disk, such as those of a commit.
class PathRules {
 public:
  // Gives the text of the .ignore file at a path, or "".
  using Read = std::function<std::string(const std::string& path)>;

  // If the paths are to be taken as in the folder `home` on disk, the .ignore files above that count too.
  PathRules(const source::WalkRules& rules, Read read, std::string_view home = {});

  // As a walk would put it; or "" if the path is kept.
  std::string why_left_out(std::string_view path, bool is_folder = false);

 private:
  struct Folder {
    const Folder* parent = nullptr;
    std::string path;
    std::string why_left_out;
    std::unique_ptr<source::GlobList> patterns;  // or null
  };

  struct Above {
    std::string file;
    std::string way_home;
    source::GlobList patterns;
  };

  const Folder& folder_at(std::string_view path);
  const Folder& add_folder(const Folder* parent, std::string_view path);
  std::string judge(const Folder& parent, std::string_view path, bool is_folder) const;

  source::GlobList excludes_;
  std::vector<Above> above_;  // the innermost first
  Read read_;                 // or empty
  std::map<std::string, Folder, std::less<>> folders_;
};

// The text of a .ignore file on disk, as a walk reads it; or "".
std::string read_ignore_file(const std::string& path);

}  // namespace lode::workspace
