#include "source/git_config.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>

#include "base/error.h"
#include "base/file.h"
#include "source/glob.h"
#include "source/path.h"
#include "text/unicode.h"

namespace lode::source {
namespace {

std::string variable(const char* name, std::string_view otherwise = {}) {
  const char* value = std::getenv(name);
  return std::string(value != nullptr && *value != '\0' ? value : otherwise);
}

std::string expand_home(std::string_view path) {
  return path.starts_with("~/") ? variable("HOME").append(path.substr(1)) : std::string(path);
}

bool is_true(std::string_view value) {
  const std::string word = text::fold(value);
  return !word.empty() && word != "false" && word != "no" && word != "off" && word != "0";
}

// Takes a name, in lower case.
std::string take_name(std::string_view& rest) {
  std::string name;
  for (; !rest.empty() && (text::is_word_byte(rest[0]) || rest[0] == '-'); rest.remove_prefix(1))
    name += text::to_lower(rest[0]);
  return name;
}

// Takes text up to an unquoted byte of `stops`, undoing quotes and escapes and trimming bare spaces.
std::string take_value(std::string_view& rest, std::string_view stops) {
  std::string value;
  size_t kept = 0;
  for (bool quoted = false; !rest.empty() && rest[0] != '\n'; rest.remove_prefix(1)) {
    const char byte = rest[0];
    if (!quoted && stops.find(byte) != stops.npos) break;
    if (!quoted && (byte == ' ' || byte == '\t' || byte == '\r')) {
      if (!value.empty()) value += byte;
      continue;
    }
    if (byte == '"') {
      quoted = !quoted;
    } else if (byte == '\\' && rest.size() > 1) {
      rest.remove_prefix(rest.starts_with("\\\r\n") ? 2 : 1);
      if (rest[0] != '\n') value += rest[0] == 'n' ? '\n' : rest[0] == 't' ? '\t' : rest[0];
    } else {
      value += byte;
    }
    kept = value.size();
  }
  value.resize(kept);
  return value;
}

class ConfigReader {
 public:
  ConfigReader(GitConfig& config, const std::string& git_dir) : config_(config), git_dir_(git_dir) {}

  void read(const std::string& path) {
    constexpr size_t kMostFiles = 100;  // includes may form a loop
    if (config_.files.size() >= kMostFiles) return;
    config_.files.push_back(path);
    const std::string text = read_if_regular(AT_FDCWD, path.c_str(), 0, 1 << 20).value_or("");
    std::string section, subsection;
    for (std::string_view rest = text; !rest.empty();) {
      if (rest[0] == '#' || rest[0] == ';') {
        take_until(rest, '\n');
      } else if (rest[0] == '[') {
        section = take_name(rest = rest.substr(1));
        subsection = take_value(rest, "]");
      } else if (text::is_letter(rest[0])) {
        const std::string key = section + '.' + take_name(rest);
        take_value(rest, "=#;");
        const std::string value = rest.starts_with('=') ? take_value(rest = rest.substr(1), "#;") : "true";
        if (subsection.empty()) set(key, value);
        if (key == "include.path" || (key == "includeif.path" && holds(subsection, path))) {
          const std::string included = expand_home(value);
          read(included.starts_with('/') ? included : join(parent_of(path), included));
        }
      } else {
        rest.remove_prefix(1);
      }
    }
  }

 private:
  void set(std::string_view key, const std::string& value) {
    if (key == "core.excludesfile") config_.excludes_file = expand_home(value);
    if (key == "core.ignorecase") config_.ignore_case = is_true(value);
    if (key == "extensions.objectformat") config_.id_size = value == "sha256" ? 32 : 20;
  }

  // Whether the condition of an includeIf in the file `path` is met.
  bool holds(std::string_view condition, std::string_view path) {
    const std::string_view kind = take_until(condition, ':');
    std::string pattern = expand_home(condition);
    if (pattern.ends_with('/')) pattern += "**";
    if (kind == "onbranch") {
      config_.files.push_back(git_dir_ + "/HEAD");
      const std::string head = read_if_regular(AT_FDCWD, config_.files.back().c_str()).value_or("");
      return Glob("ref: refs/heads/" + pattern).matches(head.substr(0, head.find('\n')), false);
    }
    if (kind != "gitdir" && kind != "gitdir/i") return false;
    if (pattern.starts_with("./")) pattern.replace(0, 1, parent_of(path));
    if (!pattern.starts_with('/')) pattern.insert(0, "**/");
    return Glob(pattern, kind == "gitdir/i").matches(std::string_view(git_dir_).substr(1), false);
  }

  GitConfig& config_;
  const std::string& git_dir_;
};

}  // namespace

std::optional<std::string> read_if_regular(int folder, const char* path, int flags, size_t limit) {
  struct stat status;
  // Opening a device can have effects of its own.
  if (fstatat(folder, path, &status, 0) != 0 || !S_ISREG(status.st_mode)) return {};
  const Descriptor file(openat(folder, path, O_RDONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC | flags));
  if (!file || static_cast<size_t>(status.st_size) > limit) return {};
  std::string text(status.st_size, '\0');
  const ssize_t size = TEMP_FAILURE_RETRY(::read(file.get(), text.data(), text.size()));
  if (size < 0) return {};
  text.resize(size);
  return text;
}

GitConfig read_git_config(const std::string& git_dir, const std::string& common_dir) {
  const std::string user_folder = variable("XDG_CONFIG_HOME", expand_home("~/.config")) + "/git";
  GitConfig config{.excludes_file = user_folder + "/ignore"};
  ConfigReader reader(config, git_dir);
  if (!is_true(variable("GIT_CONFIG_NOSYSTEM"))) reader.read(variable("GIT_CONFIG_SYSTEM", "/etc/gitconfig"));
  if (variable("GIT_CONFIG_GLOBAL").empty()) reader.read(user_folder + "/config");
  reader.read(variable("GIT_CONFIG_GLOBAL", expand_home("~/.gitconfig")));
  reader.read(common_dir + "/config");
  reader.read(git_dir + "/config.worktree");
  return config;
}

}  // namespace lode::source
