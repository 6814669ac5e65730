#include "source/mirror.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <charconv>
#include <filesystem>

#include "source/path.h"
#include "source/work_tree.h"

namespace lode::source {
namespace {

namespace fs = std::filesystem;

// scheme://user:password@place?query. An @ in a password is often left unescaped, so the last one counts.
struct Url {
  explicit Url(std::string_view url) : place(url) {
    const size_t mark = url.find("://");
    if (mark == url.npos) return;
    scheme = url.substr(0, mark + 3);
    place.remove_prefix(scheme.size());
    if (const size_t at = place.substr(0, place.find('/')).rfind('@'); at != place.npos) {
      password = place.substr(0, at);
      user = take_until(password, ':');
      place.remove_prefix(at + 1);
    }
    query = place.substr(std::min(place.size(), place.find('?')));
    place.remove_suffix(query.size());
  }

  std::string_view scheme, user, password, place, query;
};

std::string percent_decoded(std::string_view text) {
  std::string decoded;
  for (size_t i = 0; i < text.size(); ++i) {
    uint8_t byte = 0;
    const bool escaped = text[i] == '%' && i + 2 < text.size() &&
                         std::from_chars(&text[i + 1], &text[i + 1] + 2, byte, 16).ptr == &text[i + 1] + 2;
    decoded += escaped ? static_cast<char>(byte) : text[i];
    if (escaped) i += 2;
  }
  return decoded;
}

// The user's environment, in which the remote "lode" is `url`.
std::vector<std::string> remote_environment(const std::string& url) {
  std::vector<std::string> environment{"LC_ALL=C", "GIT_ALLOW_PROTOCOL=file:git:http:https:ssh",
                                       "GIT_TERMINAL_PROMPT=0", "GIT_NO_LAZY_FETCH=1"};
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string_view setting = *entry;
    if (setting.starts_with("GIT_SS") || (!setting.starts_with("GIT_") && !setting.starts_with("LC_ALL=")))
      environment.emplace_back(setting);
  }
  size_t count = 0;
  const auto configure = [&](std::string_view key, std::string_view value) {
    environment.push_back(fmt::format("GIT_CONFIG_KEY_{}={}", count, key));
    environment.push_back(fmt::format("GIT_CONFIG_VALUE_{}={}", count++, value));
  };
  configure("gc.autoDetach", "false");
  const Url parts(url);
  if (parts.scheme.starts_with("http") && !(parts.user.empty() && parts.password.empty())) {
    const std::string_view host = parts.place.substr(0, parts.place.find('/'));
    configure("remote.lode.url", fmt::format("{}{}{}", parts.scheme, parts.place, parts.query));
    configure("credential.helper", "");  // so that none stores them
    configure(fmt::format("credential.{}{}.helper", parts.scheme, host),
              R"(!printf 'username=%s\npassword=%s\n' "$LODE_USER" "$LODE_PASSWORD"; :)");
    environment.push_back("LODE_USER=" + percent_decoded(parts.user));
    environment.push_back("LODE_PASSWORD=" + percent_decoded(parts.password));
  } else {
    const bool is_relative_path = url.find(':') == url.npos && !url.starts_with('/');
    configure("remote.lode.url", is_relative_path ? fs::absolute(url).string() : url);
  }
  environment.push_back(fmt::format("GIT_CONFIG_COUNT={}", count));
  return environment;
}

std::string without_secrets(std::string message, const Url& url) {
  for (const std::string& secret :
       {std::string(url.password), percent_decoded(url.password), std::string(url.query)})
    for (size_t at = 0; !secret.empty() && (at = message.find(secret, at)) != message.npos; at += 3)
      message.replace(at, secret.size(), "***");
  return message;
}

// A fetch that was killed leaves these, and git would refuse to go on.
void remove_stale_locks(const std::string& folder) {
  std::vector<fs::path> locks;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder))
    if (entry.path().extension() == ".lock") locks.push_back(entry.path());
  for (const fs::path& lock : locks) fs::remove(lock);
}

void fetch(const std::string& url, const std::string& git_dir, const GitCall& call) {
  const auto with_remote = [&](const std::string& repository, const std::vector<std::string>& arguments) {
    ProcessSpec command = git_command(repository, arguments);
    command.environment = remote_environment(url);
    return run_git(command, call);
  };
  // "ref: refs/heads/main\tHEAD\n", unless it is detached; then "ID\tHEAD\n", unless there is no commit.
  const std::string answer = with_remote("", {"ls-remote", "--symref", "lode", "HEAD"});
  std::string_view rest = answer;
  std::string branch;
  if (rest.starts_with("ref: refs/heads/")) {
    branch = take_until(rest, '\t').substr(5);
    take_until(rest, '\n');
  }
  const Repository repository(git_dir);
  if (!Repository::at(git_dir)) {
    const bool is_sha256 = take_until(rest, '\t').size() == 64;
    repository.run(
        {"init", "--bare", "--template=", is_sha256 ? "--object-format=sha256" : "--object-format=sha1"},
        call);
  }
  with_remote(git_dir,
              {"fetch", "--quiet", "--prune", "--no-tags", "--no-write-fetch-head", "--update-shallow",
               "--no-recurse-submodules", "lode", "+refs/heads/*:refs/heads/*", "+refs/tags/*:refs/tags/*"});
  if (!branch.empty()) repository.run({"symbolic-ref", "HEAD", branch}, call);
}

}  // namespace

std::string public_url(std::string_view url) {
  // With an unescaped / in the password, even the part that git takes for the host is secret.
  const Url parts(url);
  const size_t at = parts.scheme.empty() || parts.place.starts_with('/') ? url.npos : parts.place.rfind('@');
  return std::string(parts.scheme).append(parts.place.substr(at + 1));
}

Repository mirror(const std::string& url, const std::string& folder, Deadline deadline,
                  const std::stop_token& stop) {
  const Url parts(url);
  const std::string shown = public_url(url);
  try {
    if (shown.size() < parts.scheme.size() + parts.place.size() &&
        parts.place.find(':') < parts.place.find('/') && parts.user.empty())
      throw Error("write a / in the password as %2F, and an @ in the path as %40");
    if (fs::create_directories(folder)) fs::permissions(folder, fs::perms::owner_all);
    const std::string git_dir = real_path(folder);
    if (work_tree_at(git_dir)) throw Error(folder + " is a work tree");
    const Descriptor lock = open_file(git_dir, O_RDONLY | O_DIRECTORY);
    if (TEMP_FAILURE_RETRY(flock(lock.get(), LOCK_EX)) != 0) throw SystemError(folder);
    if (Repository::at(git_dir)) remove_stale_locks(git_dir);
    fetch(url, git_dir, {.stop = stop, .deadline = deadline});
    return Repository(git_dir);
  } catch (const Cancelled&) {
    throw;
  } catch (const TimedOut&) {
    throw TimedOut(fmt::format("fetching {} took too long", shown));
  } catch (const std::runtime_error& error) {
    throw Error(fmt::format("cannot fetch {}: {}", shown, without_secrets(error.what(), parts)));
  }
}

}  // namespace lode::source
