#include "workspace/path_rules.h"

#include <fcntl.h>

#include "source/git_config.h"
#include "source/path.h"

namespace lode::workspace {

std::string read_ignore_file(const std::string& path) {
  return source::read_if_regular(AT_FDCWD, path.c_str(), O_NOFOLLOW).value_or("");
}

PathRules::PathRules(const source::WalkRules& rules, Read read, std::string_view home)
    : read_(rules.no_ignore ? Read() : std::move(read)) {
  for (const std::string& pattern : rules.excludes) excludes_.add(pattern);
  for (std::string_view folder = home; read_ && folder.size() > 1;) {
    folder = source::parent_of(folder);
    Above above{std::string(folder) + "/.ignore", std::string(home.substr(folder.size() + 1)), {}};
    above.patterns.add_lines(read_ignore_file(above.file));
    if (!above.patterns.empty()) above_.push_back(std::move(above));
  }
  add_folder(nullptr, "");
}

std::string PathRules::why_left_out(std::string_view path, bool is_folder) {
  return path.empty() ? "" : judge(folder_at(source::parent_of(path)), path, is_folder);
}

// Or the folder above it that is left out.
const PathRules::Folder& PathRules::folder_at(std::string_view path) {
  if (const auto known = folders_.find(path); known != folders_.end()) return known->second;
  const Folder* folder = &folders_.begin()->second;
  for (size_t end = 0; end < path.size() && folder->why_left_out.empty();) {
    end = std::min(path.find('/', end + 1), path.size());
    const auto known = folders_.find(path.substr(0, end));
    folder = known != folders_.end() ? &known->second : &add_folder(folder, path.substr(0, end));
  }
  return *folder;
}

const PathRules::Folder& PathRules::add_folder(const Folder* parent, std::string_view path) {
  Folder& folder = folders_[std::string(path)];
  folder = {parent, std::string(path), parent != nullptr ? judge(*parent, path, true) : ""};
  if (!read_ || !folder.why_left_out.empty()) return folder;
  if (const std::string text = read_(source::join(path, ".ignore")); !text.empty()) {
    folder.patterns = std::make_unique<source::GlobList>();
    folder.patterns->add_lines(text);
  }
  return folder;
}

std::string PathRules::judge(const Folder& parent, std::string_view path, bool is_folder) const {
  using source::Verdict;
  if (!parent.why_left_out.empty()) return parent.why_left_out;
  if (const Verdict verdict = excludes_.judge(path, is_folder); verdict != Verdict::None)
    return verdict == Verdict::Named ? "named by --exclude" : "";
  for (const Folder* folder = &parent; folder != nullptr; folder = folder->parent) {
    if (!folder->patterns) continue;
    const Verdict verdict =
        folder->patterns->judge(path.substr(folder->path.empty() ? 0 : folder->path.size() + 1), is_folder);
    if (verdict == Verdict::Named) return "named by " + source::join(folder->path, ".ignore");
    if (verdict == Verdict::Negated) return "";
  }
  for (const Above& above : above_) {
    if (const Verdict verdict = above.patterns.judge(source::join(above.way_home, path), is_folder);
        verdict != Verdict::None)
      return verdict == Verdict::Named ? "named by " + above.file : "";
  }
  return "";
}

}  // namespace lode::workspace
