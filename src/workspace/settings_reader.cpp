// Reads the settings file.

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>

#define TOML_ENABLE_FORMATTERS 0
#include <toml++/toml.h>

#include "base/file.h"
#include "source/path.h"
#include "source/text_reader.h"
#include "text/unicode.h"
#include "workspace/settings.h"

namespace lode::workspace {
namespace {

[[noreturn]] void fail_at(const toml::source_region& place, std::string_view reason) {
  throw Error(fmt::format("{}:{}: {}", *place.path, place.begin.line, reason));
}

// A name and its value. No message repeats a URL or a token, which may be secret.
struct Setting {
  const toml::key* key;
  const toml::node* node;

  std::string_view name() const { return key->str(); }
  [[noreturn]] void fail(std::string_view reason) const { fail_at(key->source(), reason); }
  [[noreturn]] void fail_as_unknown() const { fail(fmt::format("there is no setting called '{}'", name())); }

  std::string text() const {
    if (!node->is_string()) fail(fmt::format("the value of '{}' must be a string", name()));
    return node->as_string()->get();
  }

  // One string will do for a list of one.
  std::vector<std::string> texts() const {
    if (!node->is_array()) return {text()};
    std::vector<std::string> items;
    for (const toml::node& item : *node->as_array()) {
      if (!item.is_string()) fail(fmt::format("'{}' must be a list of strings", name()));
      items.push_back(item.as_string()->get());
    }
    return items;
  }

  int64_t seconds(int64_t least) const {
    constexpr int64_t kYear = int64_t{366} * 24 * 3600;
    const int64_t value = node->is_integer() ? node->as_integer()->get() : -1;
    if (value < least || value > kYear)
      fail(fmt::format("'{}' must be a number of seconds, from {} to a year's", name(), least));
    return value;
  }

  std::vector<Setting> table() const {
    if (!node->is_table()) fail(fmt::format("'{0}' is a table: write [{0}]", name()));
    return in_order(*node->as_table());
  }

  static std::vector<Setting> in_order(const toml::table& table) {
    std::vector<Setting> settings;
    for (const auto& [key, value] : table) settings.push_back({&key, &value});
    std::ranges::sort(settings, std::less(),
                      [](const Setting& setting) { return setting.key->source().begin; });
    return settings;
  }
};

// Calls `add(name, value)` for a table of strings.
template <typename Add>
void read_pairs(const Setting& table, const Add& add) {
  for (const Setting& pair : table.table()) {
    const std::string value = pair.text();
    try {
      add(pair.name(), value);
    } catch (const Error& error) {
      pair.fail(error.what());
    }
  }
}

AllowList read_allow_list(const Setting& setting, const std::optional<Access>& access) {
  if (!access) setting.fail("an allow list needs an [access] table, to say how users sign in");
  AllowList list = setting.texts();
  for (const std::string& entry : list) {
    if (entry.starts_with('@') && !access->teams.contains(entry.substr(1)))
      setting.fail(fmt::format("[access.teams] has no '{}'", entry.substr(1)));
  }
  return list;
}

void read_tokens(const Setting& user, Access& access) {
  if (!is_user_name(user.name())) user.fail(fmt::format("'{}' cannot be a user's name", user.name()));
  for (const std::string& hash : user.texts()) {
    if (!hash.starts_with("sha256:") || hash.size() != hash_token("").size() ||
        hash.find_first_not_of("0123456789abcdef", hash.find(':') + 1) != hash.npos)
      user.fail("this is not a token's hash; `lode token USER` makes one");
    if (!access.users_by_hash.emplace(hash, user.name()).second) user.fail("this token is listed twice");
  }
}

void read_access(const Setting& table, std::optional<Access>& result) {
  Access& access = result.emplace();
  for (const Setting& setting : table.table()) {
    if (setting.name() != "teams") continue;
    for (const Setting& team : setting.table()) access.teams.emplace(team.name(), team.texts());
  }
  for (const Setting& setting : table.table()) {
    if (setting.name() == "allow") {
      access.allow = read_allow_list(setting, result);
    } else if (setting.name() == "admins") {
      access.admins = read_allow_list(setting, result);
    } else if (setting.name() == "header") {
      access.header = text::fold(setting.text());
    } else if (setting.name() == "proxy") {
      for (const std::string& address : setting.texts()) {
        const std::optional<std::string> normal = normal_address(address);
        if (!normal) setting.fail(fmt::format("'{}' is not an IP address", address));
        access.proxies.push_back(*normal);
      }
    } else if (setting.name() == "tokens") {
      for (const Setting& user : setting.table()) read_tokens(user, access);
    } else if (setting.name() != "teams") {
      setting.fail_as_unknown();
    }
  }
}

ProjectSettings read_project(const Setting& table, const Settings& settings) {
  const std::string_view name = table.name();
  if (name.empty() || name.starts_with('.') || name.find_first_of(std::string_view("/,\0", 3)) != name.npos)
    table.fail("a project's name is a folder's: it cannot start with a dot, or hold a slash or a comma");
  const std::filesystem::path folder = std::filesystem::path(settings.path).parent_path();
  const auto url_in = [&](const Setting& setting, const std::string& url) {
    if (url.empty()) setting.fail("the url is empty");
    return url.find(':') == url.npos ? std::string(folder / url) : url;
  };
  ProjectSettings project;
  for (const Setting& setting : table.table()) {
    if (setting.name() == "path") {
      project.path = folder / setting.text();
    } else if (setting.name() == "url") {
      project.url = url_in(setting, setting.text());
    } else if (setting.name() == "submodules") {
      if (!table.node->as_table()->contains("url"))
        setting.fail("submodules are fetched only for a project with a url");
      for (const std::string& place : setting.texts()) project.submodules.push_back(url_in(setting, place));
    } else if (setting.name() == "branches") {
      project.branches = setting.texts();
      for (const std::string& glob : project.branches) {
        if (!source::Glob(glob).valid()) setting.fail(fmt::format("'{}' is not a valid glob", glob));
      }
    } else if (setting.name() == "groups") {
      project.groups = setting.texts();
    } else if (setting.name() == "allow") {
      project.allow = read_allow_list(setting, settings.access);
    } else {
      setting.fail_as_unknown();
    }
    if (!project.path.empty() && !project.url.empty())
      setting.fail("a project has a path or a url, not both");
  }
  return project;
}

void read_fetch(const Setting& table, Settings& settings) {
  for (const Setting& setting : table.table()) {
    if (setting.name() == "every") {
      settings.fetch_every = setting.seconds(0);
    } else if (setting.name() == "timeout") {
      settings.fetch_timeout = setting.seconds(1);
    } else {
      setting.fail_as_unknown();
    }
  }
}

void read_settings(const toml::table& document, Settings& settings) {
  const std::vector<Setting> tables = Setting::in_order(document);
  for (const Setting& table : tables) {
    if (table.name() == "access") read_access(table, settings.access);
  }
  for (const Setting& table : tables) {
    if (table.name() == "languages") {
      read_pairs(table,
                 [&](auto files, const std::string& language) { settings.languages.add(files, language); });
    } else if (table.name() == "encodings") {
      read_pairs(table, [&](auto files, const std::string& encoding) {
        source::decode_text("text", encoding);  // throws if iconv does not know it
        settings.encodings.push_back({std::string(files), source::Glob(files), encoding});
      });
    } else if (table.name() == "projects") {
      for (const Setting& project : table.table())
        settings.projects.emplace(project.name(), read_project(project, settings));
    } else if (table.name() == "fetch") {
      read_fetch(table, settings);
    } else if (table.name() != "access") {
      table.fail_as_unknown();
    }
  }
}

}  // namespace

Settings load_settings(const std::string& path) {
  if (path.empty()) {
    const std::string folder = user_folder("XDG_CONFIG_HOME", ".config");
    const std::string own = source::join(folder, "config.toml");
    return !folder.empty() && ::access(own.c_str(), F_OK) == 0 ? load_settings(own) : Settings();
  }
  const Descriptor file = open_file(path, O_RDONLY);
  const std::string text = source::decode_text(read_all(file.get(), path));
  struct stat status{};
  if (::fstat(file.get(), &status) != 0) throw SystemError(path);
  Settings settings{.path = std::filesystem::absolute(path), .stamp = source::stamp_of(status)};
  try {
    read_settings(toml::parse(text, path), settings);
  } catch (const toml::parse_error& error) {
    fail_at(error.source(), error.description());
  }
  return settings;
}

}  // namespace lode::workspace
