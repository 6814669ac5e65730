#include "source/ignores.h"

#include <fcntl.h>

#include <algorithm>
#include <array>

#include "base/file.h"
#include "source/path.h"

namespace lode::source {

bool is_version_control(std::string_view name) {
  constexpr std::array<std::string_view, 7> kNames{".git", ".hg", ".svn", ".bzr", ".jj", ".pijul", "_darcs"};
  return (name.starts_with('.') || name.starts_with('_')) && std::ranges::count(kNames, name) != 0;
}

GitState::GitState(WorkTree work_tree)
    : tree(std::move(work_tree)), config(read_git_config(tree.git_dir, tree.common_dir)) {
  if (!config.excludes_file.starts_with('/')) config.excludes_file = join(tree.top, config.excludes_file);
}

const TrackedPaths& GitState::tracked() const {
  std::call_once(once_, [&] { tracked_.emplace(tree.git_dir, config.id_size); });
  return *tracked_;
}

Ignores::Ignores(const std::string& root, const WalkRules& rules)
    : root_(std::make_shared<std::string>(root)), no_ignore_(rules.no_ignore) {
  if (!rules.excludes.empty()) {
    Layer layer{{}, root.size(), "named by --exclude"};
    for (const std::string& pattern : rules.excludes) layer.patterns.add(pattern);
    excludes_ = std::make_shared<Layer>(std::move(layer));
  }
  for (size_t size = 1; size < root.size() && !no_ignore_; size = root.find('/', size) + 1) {
    const std::string folder = root.substr(0, size);
    enter(Descriptor(open(folder.c_str(), O_PATH | O_CLOEXEC)).get(), folder, {});
  }
}

void Ignores::push(Layers& layers, const std::optional<std::string>& text, std::string_view file,
                   size_t folder_size, bool ignore_case) const {
  if (!text) return;
  if (file.starts_with(*root_)) file.remove_prefix(root_->size());
  auto layer = std::make_shared<Layer>(Layer{{}, folder_size, "named by " + std::string(file), layers});
  layer->patterns.add_lines(*text, ignore_case);
  if (!layer->patterns.empty()) layers = std::move(layer);
}

void Ignores::enter(int fd, const std::string& path, Markers markers) {
  if (no_ignore_) return;
  if (markers.ignore)
    push(ignore_files_, read_if_regular(fd, ".ignore", O_NOFOLLOW), path + ".ignore", path.size(), false);
  if (auto tree = markers.git ? work_tree_at(path) : std::nullopt) {
    git_ = std::make_shared<GitState>(std::move(*tree));
    git_files_ = nullptr;
    only_tracked_ = nullptr;
    for (const std::string& file : git_->pattern_files())
      push(git_files_, read_if_regular(AT_FDCWD, file.c_str()), file, path.size(), git_->config.ignore_case);
  }
  if (markers.git_ignore && git_ && only_tracked_ == nullptr) {
    push(git_files_, read_if_regular(fd, ".gitignore", O_NOFOLLOW), path + ".gitignore", path.size(),
         git_->config.ignore_case);
  }
}

Ignores::Ruling Ignores::judge(std::string_view path, bool is_folder) const {
  const std::string* reason = nullptr;
  const auto decided_by = [&](const Layers& layers) {
    for (const Layer* layer = layers.get(); layer != nullptr; layer = layer->outer.get()) {
      const Verdict verdict = layer->patterns.judge(path.substr(layer->folder_size), is_folder);
      if (verdict == Verdict::Named) reason = &layer->reason;
      if (verdict != Verdict::None) return true;
    }
    return false;
  };
  if (decided_by(excludes_) || decided_by(ignore_files_)) return {reason};
  reason = only_tracked_;
  if (reason == nullptr) decided_by(git_files_);
  return {reason, reason != nullptr && git_->tracked().holds(path.substr(git_->tree.top.size()))};
}

Ignores Ignores::below(const Ruling& ruling) const {
  Ignores inner = *this;
  inner.only_tracked_ = ruling.tracked ? ruling.reason : nullptr;
  return inner;
}

}  // namespace lode::source
