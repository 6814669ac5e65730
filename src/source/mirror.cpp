#include "source/mirror.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <filesystem>
#include <map>
#include <set>

#include "source/git_url.h"
#include "source/path.h"
#include "source/work_tree.h"

namespace lode::source {
namespace {

namespace fs = std::filesystem;

// Where the refs are that readers see, and those that wait for their submodules.
constexpr const char* kPublished = "refs/";
constexpr const char* kStaged = "refs/staged/";

// The user's environment, in which the remote "lode" is `url`.
std::vector<std::string> remote_environment(const std::string& url) {
  std::vector<std::string> environment{"LC_ALL=C", "GIT_ALLOW_PROTOCOL=file:git:http:https:ssh",
                                       "GIT_TERMINAL_PROMPT=0", "GIT_NO_LAZY_FETCH=1"};
  // Others could name another repository.
  constexpr std::string_view kKeptOfGits[] = {"GIT_SS",
                                              "GIT_ASKPASS=",
                                              "GIT_HTTP_",
                                              "GIT_PROXY_",
                                              "GIT_CONFIG_GLOBAL=",
                                              "GIT_CONFIG_SYSTEM=",
                                              "GIT_CONFIG_NOSYSTEM="};
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string_view setting = *entry;
    const auto starts_with = [&](std::string_view start) { return setting.starts_with(start); };
    if (std::ranges::any_of(kKeptOfGits, starts_with) || !(starts_with("GIT_") || starts_with("LC_ALL=")))
      environment.emplace_back(setting);
  }
  size_t count = 0;
  const auto configure = [&](std::string_view key, std::string_view value) {
    environment.push_back(fmt::format("GIT_CONFIG_KEY_{}={}", count, key));
    environment.push_back(fmt::format("GIT_CONFIG_VALUE_{}={}", count++, value));
  };
  configure("gc.autoDetach", "false");
  const GitUrl parts(url);
  if (parts.scheme.starts_with("http") && !parts.login.empty()) {
    configure("remote.lode.url", fmt::format("{}{}{}", parts.scheme, parts.place, parts.query));
    configure("credential.helper", "");  // so that none stores them
    configure(fmt::format("credential.{}{}.helper", parts.scheme, parts.host()),
              R"(!printf 'username=%s\npassword=%s\n' "$LODE_USER" "$LODE_PASSWORD"; :)");
    environment.push_back("LODE_USER=" + parts.user());
    environment.push_back("LODE_PASSWORD=" + parts.password());
  } else {
    const bool is_relative_path = url.find(':') == url.npos && !url.starts_with('/');
    configure("remote.lode.url", is_relative_path ? fs::absolute(url).string() : url);
  }
  environment.push_back(fmt::format("GIT_CONFIG_COUNT={}", count));
  return environment;
}

// A fetch that was killed leaves these, and git would refuse to go on.
void remove_stale_locks(const std::string& folder) {
  std::vector<fs::path> locks;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder))
    if (entry.path().extension() == ".lock") locks.push_back(entry.path());
  for (const fs::path& lock : locks) fs::remove(lock);
}

std::string run_with_remote(const std::string& url, const std::string& git_dir,
                            const std::vector<std::string>& arguments, const GitCall& call) {
  ProcessSpec command = git_command(git_dir, arguments);
  command.environment = remote_environment(url);
  return run_git(command, call);
}

void fetch(const std::string& url, const std::string& git_dir, const std::vector<std::string>& refspecs,
           const GitCall& call) {
  std::vector<std::string> arguments{"fetch",
                                     "--quiet",
                                     "--prune",
                                     "--no-tags",
                                     "--no-write-fetch-head",
                                     "--update-shallow",
                                     "--no-recurse-submodules",
                                     "lode"};
  arguments.insert(arguments.end(), refspecs.begin(), refspecs.end());
  run_with_remote(url, git_dir, arguments, call);
}

std::vector<std::string> branches_and_tags(std::string_view from, std::string_view to) {
  return {fmt::format("+{}heads/*:{}heads/*", from, to), fmt::format("+{}tags/*:{}tags/*", from, to)};
}

// Fetches the branches and tags into `space`. Returns the branch that HEAD is on there, or "".
std::string fetch_all(const std::string& url, const std::string& git_dir, std::string_view space,
                      const GitCall& call) {
  // A remote that does not answer at all soon makes way for others.
  constexpr std::chrono::minutes kLongestGreeting(2);
  const GitCall greeting{.stop = call.stop, .deadline = std::min(call.deadline, after(kLongestGreeting))};
  // "ref: refs/heads/main\tHEAD\n", unless it is detached; then "ID\tHEAD\n", unless there is no commit.
  const std::string answer = run_with_remote(url, "", {"ls-remote", "--symref", "lode", "HEAD"}, greeting);
  std::string_view rest = answer;
  std::string branch;
  if (constexpr std::string_view kStart = "ref: refs/heads/"; rest.starts_with(kStart)) {
    branch = take_until(rest, '\t').substr(kStart.size());
    take_until(rest, '\n');
  }
  fs::create_directories(git_dir);
  const Repository repository(git_dir);
  if (!Repository::at(git_dir)) {
    const bool is_sha256 = take_until(rest, '\t').size() == 64;
    repository.run(
        {"init", "--bare", "--template=", is_sha256 ? "--object-format=sha256" : "--object-format=sha1"},
        call);
  }
  fetch(url, git_dir, branches_and_tags(kPublished, space), call);
  return branch;
}

void set_head(const Repository& repository, const std::string& branch) {
  if (!branch.empty()) repository.run({"symbolic-ref", "HEAD", "refs/heads/" + branch});
}

std::string branch_of_head(const Repository& repository) {
  const std::string out = repository.run({"branch", "--show-current"});
  return out.substr(0, out.find('\n'));
}

// Its errors name the URL, without its secrets.
void fetching(const std::string& url, const std::function<void()>& work) {
  try {
    work();
  } catch (const Cancelled&) {
    throw;
  } catch (const TimedOut&) {
    throw TimedOut(fmt::format("fetching {} took too long", public_url(url)));
  } catch (const std::runtime_error& error) {
    throw Error(
        fmt::format("cannot fetch {}: {}", public_url(url), GitUrl(url).without_secrets(error.what())));
  }
}

// Some commits of the repository at a URL.
struct Pins {
  std::string url;
  std::set<std::string> commits;
};

// By the folder of each one's mirror.
std::map<std::string, Pins> submodules_of(const Repository& repository, const Pins& parent,
                                          const std::vector<std::string>& places) {
  std::map<std::string, Pins> submodules;
  for (const std::string& commit : parent.commits) {
    for (const Submodule& submodule : repository.submodules(commit)) {
      const auto url = submodule_url(submodule.url, parent.url, places);
      const auto link = url ? repository.find(commit, submodule.path) : std::nullopt;
      if (!link || link->kind != TreeEntry::Kind::Submodule) continue;
      Pins& wanted = submodules[submodule.mirror_folder];
      wanted.url = *url;
      wanted.commits.insert(link->id);
    }
  }
  return submodules;
}

// Each commit gets a ref, since it may be on no branch. One that is missing does not keep out the rest.
void fetch_commits(const Pins& wanted, const std::string& git_dir, const GitCall& call) {
  std::vector<std::string> refspecs;
  for (const std::string& commit : wanted.commits) {
    if (Repository(git_dir).commit_of("refs/pinned/" + commit).empty())
      refspecs.push_back(fmt::format("{0}:refs/pinned/{0}", commit));
  }
  if (!refspecs.empty()) set_head(Repository(git_dir), fetch_all(wanted.url, git_dir, kPublished, call));
  std::exception_ptr failure;
  for (const std::string& refspec : refspecs) {
    try {
      fetch(wanted.url, git_dir, {refspec}, call);
    } catch (const Error&) {
      failure = std::current_exception();
    }
  }
  if (failure) std::rethrow_exception(failure);
}

// Removes the mirrors of those that are not wanted, or not allowed.
void prune_submodules(const Repository& repository, const Pins& parent,
                      const std::vector<std::string>& places) {
  std::error_code ignored;
  const fs::directory_iterator mirrors(join(repository.git_dir(), "modules"), ignored);
  if (mirrors == fs::directory_iterator()) return;
  const std::map<std::string, Pins> submodules = submodules_of(repository, parent, places);
  for (const fs::directory_entry& kept : mirrors) {
    if (const auto wanted = submodules.find(kept.path()); wanted != submodules.end()) {
      prune_submodules(Repository(kept.path()), wanted->second, places);
    } else {
      fs::remove_all(kept.path(), ignored);
    }
  }
}

void mirror_submodules(const Repository& repository, const Pins& parent,
                       const std::vector<std::string>& places, const GitCall& call,
                       std::vector<std::string>& problems) {
  for (const auto& [folder, wanted] : submodules_of(repository, parent, places)) {
    try {
      fetching(wanted.url, std::bind_front(fetch_commits, wanted, folder, call));
    } catch (const Cancelled&) {
      throw;
    } catch (const Error& error) {
      problems.emplace_back(error.what());
    }
    mirror_submodules(Repository(folder), wanted, places, call, problems);
  }
}

// The commits whose submodules are wanted, by the name of their ref; "" is the default one.
using Tips = std::map<std::string, std::string>;

Tips tips_in(const Repository& repository, const std::string& space, const std::string& head_branch,
             const MirrorOptions& options) {
  Tips tips;
  if (options.submodule_places.empty()) return tips;
  const std::vector<Ref> all = repository.refs({"**"}, space);
  const auto head =
      std::ranges::find_if(all, [&](const Ref& ref) { return !ref.is_tag && ref.name == head_branch; });
  if (!all.empty()) tips[""] = (head != all.end() ? *head : all.front()).commit;
  for (const Ref& ref : repository.refs(options.branches, space))
    tips[(ref.is_tag ? "tags/" : "heads/") + ref.name] = ref.commit;
  return tips;
}

Pins pins_of(const std::string& url, std::initializer_list<Tips> sets) {
  Pins pins{url};
  for (const Tips& tips : sets)
    for (const auto& [name, commit] : tips) pins.commits.insert(commit);
  return pins;
}

// The path of a submodule that is at hand before the refs move, and would not be after; or "".
std::string lost_submodule(const Repository& repository, const Tips& before, const Tips& after) {
  for (const auto& [name, commit] : after) {
    const auto old = before.find(name);
    if (old == before.end() || old->second == commit) continue;
    const std::vector<TreeEntry> old_files = repository.files(old->second);
    for (const TreeEntry& entry : repository.files(commit)) {
      if (entry.kind == TreeEntry::Kind::Submodule && entry.git_dir.empty() &&
          std::ranges::binary_search(old_files, entry.path + "/.git", {}, &TreeEntry::path))
        return entry.path;
    }
  }
  return "";
}

}  // namespace

Repository mirror(const std::string& url, const std::string& folder, const MirrorOptions& options,
                  const std::stop_token& stop) {
  const GitCall call{.stop = stop, .deadline = options.deadline};
  const std::vector<std::string>& places = options.submodule_places;
  std::string git_dir, branch;
  Tips published;
  Descriptor lock;
  fetching(url, [&] {
    if (GitUrl(url).is_ambiguous())
      throw Error("write a / in the password as %2F, and an @ in the path as %40");
    if (fs::create_directories(folder)) fs::permissions(folder, fs::perms::owner_all);
    git_dir = real_path(folder);
    if (work_tree_at(git_dir)) throw Error(folder + " is a work tree");
    lock = open_file(git_dir, O_RDONLY | O_DIRECTORY);
    if (TEMP_FAILURE_RETRY(flock(lock.get(), LOCK_EX)) != 0) throw SystemError(folder);
    if (const std::optional<Repository> old = Repository::at(git_dir)) {
      remove_stale_locks(git_dir);
      branch = branch_of_head(*old);
      published = tips_in(*old, kPublished, branch, options);
      // What is no longer allowed goes even if the remote is down.
      prune_submodules(*old, pins_of(url, {published, tips_in(*old, kStaged, branch, options)}), places);
    }
    const std::string named = fetch_all(url, git_dir, places.empty() ? kPublished : kStaged, call);
    if (!named.empty()) branch = named;
  });

  const Repository repository(git_dir);
  if (branch.empty()) branch = branch_of_head(repository);
  const Tips staged = tips_in(repository, kStaged, branch, options);
  const Pins own = pins_of(url, {staged});
  std::vector<std::string> problems;
  mirror_submodules(repository, own, places, call, problems);
  if (const std::string lost = problems.empty() ? "" : lost_submodule(repository, published, staged);
      !lost.empty())
    throw Error(
        fmt::format("it is held back until its submodule {} can be fetched: {}", lost, problems.front()));
  // A submodule may have used up the time.
  if (!places.empty()) fetch(git_dir, git_dir, branches_and_tags(kStaged, kPublished), {.stop = stop});
  set_head(repository, branch);
  prune_submodules(repository, own, places);
  if (!problems.empty()) throw Error("a submodule is left out: " + problems.front());
  return repository;
}

}  // namespace lode::source
