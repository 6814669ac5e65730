#include "workspace/layout.h"

#include <fcntl.h>
#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cstring>
#include <filesystem>
#include <map>
#include <memory>

#include "source/git.h"
#include "source/glob.h"
#include "source/path.h"

namespace lode::workspace {
namespace {

using index::Mount;
using source::Entry;
using source::EntryKind;
using Visit = std::function<void(const Entry&)>;

// What patterns that start from the root mean inside a project.
std::vector<std::string> excludes_within(const std::vector<std::string>& excludes, std::string_view project) {
  std::vector<std::string> inside;
  for (std::string_view pattern : excludes) {
    if (pattern.find('/') >= pattern.size() - 1 || pattern.starts_with("**/")) {
      inside.emplace_back(pattern);
      continue;
    }
    const std::string sign = pattern.starts_with('!') ? "!" : "";
    pattern.remove_prefix(sign.size());
    if (pattern.starts_with('/')) pattern.remove_prefix(1);
    if (source::Glob(source::take_until(pattern, '/')).matches(project, true))
      inside.push_back(sign + '/' + std::string(pattern.empty() ? "*" : pattern));
  }
  return inside;
}

source::Stamp stamp_of(const source::TreeEntry& blob, int64_t committed) {
  const auto bits = [&](size_t at) {
    uint64_t value = 0;
    std::from_chars(&blob.id[at], &blob.id[at + 16], value, 16);
    return value;
  };
  const auto modified = static_cast<int64_t>(static_cast<uint64_t>(committed) * 1'000'000'000);
  return {blob.size, modified, static_cast<int64_t>(bits(0)), bits(16)};
}

// Where the files of a mount's project are on disk, or would be; "" if that is nowhere.
std::string home_of(const Layout& layout, const Mount* mount) {
  if (mount == nullptr) return layout.recipe.root;
  std::string under_root = source::join(layout.recipe.root, mount->project);
  const Mount* own = layout.mount_of(mount->project);
  if (own == nullptr) return under_root;
  return own->commit.empty() || own->source == under_root ? own->source : "";
}

void walk_commit(const Layout& layout, const Mount& mount, const Visit& visit) {
  using Kind = source::TreeEntry::Kind;
  constexpr size_t kLongestLink = 4096;
  const source::Repository repository(layout.source_of(&mount));
  const int64_t committed = repository.commit_time(mount.commit);
  source::BlobReader blobs(repository);
  std::map<const Mount*, std::vector<source::TreeEntry>> listings;
  const auto files_of = [&](const Mount* listed) -> const auto& {
    if (!listings.contains(listed)) listings[listed] = repository.files(listed->commit);
    return listings[listed];
  };
  const Layout::Judge judge = layout.judge_of(&mount, [&](const std::string& path) {
    const Mount* holder = layout.mount_of(path);
    const std::string_view inside = index::after_first_part(path);
    if (holder == nullptr || holder->commit.empty())
      return read_ignore_file(source::join(layout.source_of(holder), holder != nullptr ? inside : path));
    const std::vector<source::TreeEntry>& files = files_of(holder);
    const auto found = std::ranges::lower_bound(files, inside, std::less(), &source::TreeEntry::path);
    return found != files.end() && found->path == inside && found->kind == Kind::File ? blobs.read(found->id)
                                                                                      : "";
  });
  std::vector<Entry> entries;
  for (const source::TreeEntry& file : files_of(&mount)) {
    Entry entry{source::join(mount.name, file.path), EntryKind::File, stamp_of(file, committed), file.id};
    // git can store a tree that it would refuse to check out.
    if (!source::is_plain_path(entry.path) || (!entries.empty() && entry.path <= entries.back().path))
      continue;
    if (std::string reason = judge(file.path, file.kind == Kind::Submodule); !reason.empty()) {
      entry = {entry.path, EntryKind::Ignored, {}, std::move(reason)};
    } else if (!file.git_dir.empty()) {
      entry = {entry.path,
               EntryKind::VersionControl,
               {},
               file.id + ' ' + file.git_dir.substr(repository.git_dir().size() + 1)};
    } else if (file.kind == Kind::Submodule) {
      entry = {entry.path,
               EntryKind::Special,
               {},
               fmt::format("a submodule, whose commit {} has not been fetched", file.id.substr(0, 8))};
    } else if (file.kind == Kind::Link) {
      entry.kind = EntryKind::Link;
      entry.note = file.size <= kLongestLink ? blobs.read(file.id) : "";
    }
    entries.push_back(std::move(entry));
  }
  for (const Entry& entry : entries) visit(entry);
}

}  // namespace

std::string pattern_for(std::string_view path) {
  std::string pattern = "/";
  for (const char byte : path) (pattern += byte == '/' ? "" : "\\") += byte;
  return pattern;
}

std::string Layout::source_of(const Mount* mount) const {
  if (mount == nullptr) return recipe.root;
  return mount->source.starts_with('/') ? mount->source : source::join(index.path(), mount->source);
}

std::string Layout::place_in_root(const Mount& mount) const {
  const std::string top = recipe.root.ends_with('/') ? recipe.root : recipe.root + '/';
  return mount.is_listed && mount.source.starts_with(top) ? mount.source.substr(top.size()) : "";
}

source::WalkRules Layout::rules_of(const Mount* mount) const {
  source::WalkRules rules = recipe.rules;
  if (mount != nullptr) rules.excludes = excludes_within(rules.excludes, mount->project);
  if (!index.is_stored() || (mount != nullptr && !mount->commit.empty())) return rules;
  std::error_code ignored;
  const std::filesystem::path own =
      std::filesystem::weakly_canonical(index.path(), ignored).lexically_relative(source_of(mount));
  if (!own.empty() && *own.begin() != "..")
    rules.excludes.push_back(pattern_for((own.has_parent_path() ? own.parent_path() : own).native()));
  return rules;
}

Layout::Judge Layout::judge_of(const Mount* mount, const PathRules::Read& read) const {
  const auto rules_in = [&](const std::string& top, std::string_view home) {
    return std::make_shared<PathRules>(
        rules_of(mount), [read, top](const std::string& path) { return read(source::join(top, path)); },
        home);
  };
  const auto project = rules_in(mount != nullptr ? mount->project : "", home_of(*this, mount));
  const auto branch = mount != nullptr && mount->name != mount->project ? rules_in(mount->name, "") : nullptr;
  return [project, branch](std::string_view path, bool is_folder) {
    const std::string reason = branch ? branch->why_left_out(path, is_folder) : "";
    return reason.empty() ? project->why_left_out(path, is_folder) : reason;
  };
}

void Layout::walk(const Mount* mount, const std::vector<std::string>& paths, const Visit& visit,
                  source::Listings* listings) const {
  if (mount == nullptr && recipe.projects == index::Recipe::Projects::Listed) return;
  source::WalkRules rules = rules_of(mount);
  if (mount == nullptr) {
    if (mounts.empty()) return source::walk(recipe.root, paths, rules, visit, listings);
    for (const Mount& other : mounts) {
      rules.excludes.push_back(pattern_for(other.name));
      if (const std::string place = place_in_root(other); !place.empty())
        rules.excludes.push_back(pattern_for(place));
    }
    return source::walk(
        recipe.root, paths, rules,
        [&](const Entry& entry) {
          if (mount_of(entry.path) == nullptr) visit(entry);
        },
        listings);
  }

  // One project's failure is no other's. Both walks fail, if at all, before their first entry.
  bool has_begun = false;
  try {
    if (!mount->commit.empty()) {
      return walk_commit(*this, *mount, [&](const Entry& entry) {
        has_begun = true;
        visit(entry);
      });
    }
    source::walk(
        source_of(mount), paths, rules,
        [&](Entry entry) {
          has_begun = true;
          entry.path.insert(0, mount->name + '/');
          visit(entry);
        },
        listings);
  } catch (const Error& error) {
    if (has_begun) throw;
    const bool is_whole = paths == std::vector<std::string>{""};
    if (is_whole) visit({mount->name + '/', EntryKind::Unreadable, {}, error.what()});
  }
}

Descriptor Layout::open(const std::string& path) const {
  const Mount* mount = mount_of(path);
  const std::string inside(mount != nullptr ? index::after_first_part(path) : path);
  const Descriptor top = open_file(source_of(mount), O_PATH | O_DIRECTORY);
  if (mount == nullptr || mount->commit.empty()) return source::open_beneath(top.get(), inside);
  const source::Repository repository(source_of(mount));
  const std::optional<source::TreeEntry> blob = repository.find_file(mount->commit, inside);
  if (!blob) throw SystemError(path, ENOENT);
  return memory_file(source::BlobReader(repository).read(blob->id));
}

}  // namespace lode::workspace
