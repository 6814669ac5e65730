// git keeps the repository of a submodule in modules/NAME, where NAME may have slashes. The commit's
// .gitmodules gives the path of each name. A mirror keeps it in modules/HASH, by a hash of its URL there.

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "base/hash.h"
#include "source/git.h"
#include "source/path.h"
#include "source/stamp.h"

namespace lode::source {
namespace {

// Links are not followed.
void find_repositories(const std::filesystem::path& folder, std::vector<std::string>& found) {
  std::error_code ignored;
  if (std::filesystem::is_symlink(folder, ignored)) return;
  if (std::filesystem::is_regular_file(folder / "HEAD", ignored)) {
    found.push_back(folder);
    return find_repositories(folder / "modules", found);
  }
  for (const auto& entry : std::filesystem::directory_iterator(folder, ignored))
    find_repositories(entry.path(), found);
}

std::vector<std::string> repositories_in(const std::string& git_dir) {
  std::vector<std::string> found;
  find_repositories(join(git_dir, "modules"), found);
  return found;
}

}  // namespace

std::vector<std::string> with_submodule_objects(const std::string& git_dir) {
  constexpr const char* kStart = "GIT_ALTERNATE_OBJECT_DIRECTORIES=";
  constexpr size_t kFull = 100 << 10;  // Linux takes no string of over 128 KiB
  std::vector<std::string> variables{kStart};
  for (const std::string& repository : repositories_in(git_dir)) {
    if (variables.back().size() > kFull) variables.emplace_back(kStart);
    std::string& variable = variables.back();
    variable += '"';  // as a C string, since it may hold a colon
    for (const char byte : repository) (variable += byte == '"' || byte == '\\' ? "\\" : "") += byte;
    variable += "/objects\":";
  }
  return variables;
}

std::string Repository::submodules_stamp() const {
  std::string stamps;
  for (const std::string& folder : repositories_in(git_dir_))
    stamps += fmt::format("{} {} ", folder, Repository(folder).refs_stamp().value_or(time_now()));
  return stamps.empty() ? "" : fmt::format("{:x}", hash64(stamps));
}

std::vector<Submodule> Repository::submodules(const std::string& commit) const {
  // "submodule.NAME.KEY\nVALUE\0". A .gitmodules that is missing or malformed names none.
  const std::string out = run({"config", "--null", "--no-includes", "--blob", commit + ":.gitmodules",
                               "--get-regexp", R"(^submodule\..+\.(path|url)$)"},
                              {.worst_status = 128});
  std::map<std::string_view, Submodule> by_name;
  for (std::string_view rest = out; !rest.empty();) {
    std::string_view value = take_until(rest, '\0');
    std::string_view key = take_until(value, '\n');
    take_until(key, '.');
    Submodule& submodule = by_name[key.substr(0, key.rfind('.'))];
    (key.ends_with(".url") ? submodule.url : submodule.path) = value;
  }
  std::vector<Submodule> listed;
  const std::string modules = join(git_dir_, "modules");
  for (auto& [name, submodule] : by_name) {
    submodule.clone_folder = join(modules, name);
    submodule.mirror_folder = fmt::format("{}/{:016x}", modules, hash64(submodule.url));
    if (!submodule.path.empty()) listed.push_back(std::move(submodule));
  }
  return listed;
}

// By path.
std::map<std::string, Repository, std::less<>> Repository::kept_submodules(const std::string& commit) const {
  std::map<std::string, Repository, std::less<>> by_path;
  const std::vector<std::string> kept = repositories_in(git_dir_);
  if (kept.empty()) return by_path;
  for (const Submodule& submodule : submodules(commit)) {
    for (const std::string& folder : {submodule.mirror_folder, submodule.clone_folder}) {
      if (std::ranges::count(kept, folder) > 0) by_path.emplace(submodule.path, folder);
    }
  }
  return by_path;
}

std::vector<TreeEntry> Repository::files(const std::string& commit) const {
  std::vector<TreeEntry> entries = list_tree(commit, "", true);
  if (std::ranges::count(entries, TreeEntry::Kind::Submodule, &TreeEntry::kind) == 0) return entries;
  const auto repositories = kept_submodules(commit);
  std::vector<TreeEntry> inner;
  for (TreeEntry& entry : entries) {
    const auto found = repositories.find(entry.path);
    if (entry.kind != TreeEntry::Kind::Submodule || found == repositories.end() ||
        found->second.commit_of(entry.id).empty())
      continue;
    for (TreeEntry& file : found->second.files(entry.id)) {
      file.path = join(entry.path, file.path);
      inner.push_back(std::move(file));
    }
    entry.path += "/.git";
    entry.git_dir = found->second.git_dir();
  }
  std::ranges::move(inner, std::back_inserter(entries));
  std::ranges::sort(entries, {}, &TreeEntry::path);
  return entries;
}

std::optional<TreeEntry> Repository::find_file(const std::string& commit, std::string_view path) const {
  if (std::optional<TreeEntry> own = find(commit, path)) return own;
  for (const auto& [folder, repository] : kept_submodules(commit)) {
    const auto link = path.starts_with(folder + '/') ? find(commit, folder) : std::nullopt;
    if (link && link->kind == TreeEntry::Kind::Submodule)
      return repository.find_file(link->id, path.substr(folder.size() + 1));
  }
  return std::nullopt;
}

}  // namespace lode::source
