#include "source/rule_probe.h"

#include <fcntl.h>

#include <algorithm>
#include <utility>

#include "base/hash.h"
#include "source/ignores.h"

namespace lode::source {

FileProbe::FileProbe(std::string path) : path_(std::move(path)) { changed(); }

uint64_t FileProbe::content_hash() const {
  return hash64(read_if_regular(AT_FDCWD, path_.c_str(), 0, INT32_MAX).value_or(""));
}

bool FileProbe::changed() {
  const int64_t read_at = time_now();
  struct stat status;
  const Stamp before = std::exchange(stamp_, stat(path_.c_str(), &status) == 0 ? stamp_of(status) : Stamp());
  const bool is_recent = is_unsettled(stamp_, read_at);
  const uint64_t hash = is_recent || hash_ ? content_hash() : 0;
  const bool differs = stamp_ != before || hash != hash_.value_or(hash);
  hash_ = is_recent ? std::optional(hash) : std::nullopt;
  return differs;
}

RuleProbe::RuleProbe(std::string folder, bool above_root)
    : folder_(std::move(folder)), above_root_(above_root), tree_(work_tree_at(folder_)) {
  if (above_root) files_ = {FileProbe(folder_ + ".ignore"), FileProbe(folder_ + ".gitignore")};
  if (!tree_) return;
  for (const std::string& file : GitState(*tree_).config.files) files_.emplace_back(file);
  const GitState git(*tree_);  // again, now that a change to the settings would be noticed
  for (const std::string& file : git.pattern_files()) files_.emplace_back(file);
  index_.emplace(tree_->git_dir + "/index");
  id_size_ = git.config.id_size;
  tracked_ = std::make_unique<TrackedPaths>(tree_->git_dir, id_size_);
}

std::vector<std::string> RuleProbe::changes() {
  if (work_tree_at(folder_) != tree_ || std::ranges::any_of(files_, &FileProbe::changed)) {
    *this = RuleProbe(folder_, above_root_);
    return {""};
  }
  if (!index_ || !index_->changed()) return {};
  // Even `git status` rewrites the index, so what counts is which paths it holds.
  const auto before = std::exchange(tracked_, std::make_unique<TrackedPaths>(tree_->git_dir, id_size_));
  return tracked_->differences(*before);
}

}  // namespace lode::source
