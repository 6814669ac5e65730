#include "workspace/settings.h"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <ranges>

#define TOML_ENABLE_FORMATTERS 0
#include <toml++/toml.h>

#include "base/bytes.h"
#include "base/file.h"
#include "base/hash.h"
#include "source/path.h"
#include "source/text_reader.h"

namespace lode::workspace {
namespace {

[[noreturn]] void fail(const toml::source_region& place, std::string_view reason) {
  throw Error(fmt::format("{}:{}: {}", *place.path, place.begin.line, reason));
}

// Calls `add(key, value)` for a table of strings, in the file's order.
template <typename Add>
void read_pairs(const toml::key& name, const toml::node& node, const Add& add) {
  if (!node.is_table()) fail(name.source(), fmt::format("'{0}' is a table: write [{0}]", name.str()));
  std::vector<std::pair<const toml::key*, const toml::node*>> pairs;
  for (const auto& [key, value] : *node.as_table()) pairs.emplace_back(&key, &value);
  std::ranges::sort(pairs, std::less(), [](const auto& pair) { return pair.first->source().begin; });
  for (const auto& [key, value] : pairs) {
    if (!value->is_string())
      fail(key->source(), fmt::format("the value of '{}' must be a string", key->str()));
    try {
      add(key->str(), value->as_string()->get());
    } catch (const Error& error) {
      fail(key->source(), error.what());
    }
  }
}

Settings read_settings(const toml::table& document) {
  Settings settings;
  for (const auto& [name, node] : document) {
    if (name == "languages") {
      read_pairs(name, node,
                 [&](auto files, const std::string& language) { settings.languages.add(files, language); });
    } else if (name == "encodings") {
      read_pairs(name, node, [&](auto files, const std::string& encoding) {
        source::decode_text("text", encoding);  // throws if iconv does not know it
        settings.encodings.push_back({std::string(files), source::Glob(files), encoding});
      });
    } else {
      fail(name.source(), fmt::format("there is no setting called '{}'", name.str()));
    }
  }
  return settings;
}

}  // namespace

std::string_view Settings::encoding_of(std::string_view path) const {
  for (const Encoding& encoding : encodings | std::views::reverse) {
    if (encoding.files.covers(path)) return encoding.name;
  }
  return {};
}

uint64_t Settings::digest() const {
  std::string bytes;
  put_fixed(bytes, languages.digest());
  for (const Encoding& encoding : encodings) {
    put_string(bytes, encoding.pattern);
    put_string(bytes, encoding.name);
  }
  return hash64(bytes);
}

Settings load_settings(const std::string& path) {
  if (path.empty()) {
    const std::string folder = user_folder("XDG_CONFIG_HOME", ".config");
    const std::string own = source::join(folder, "config.toml");
    return !folder.empty() && ::access(own.c_str(), F_OK) == 0 ? load_settings(own) : Settings();
  }
  try {
    return read_settings(toml::parse(source::decode_text(read_file(path)), path));
  } catch (const toml::parse_error& error) {
    fail(error.source(), error.description());
  }
}

std::string user_folder(const char* variable, std::string_view fallback) {
  if (const char* base = std::getenv(variable); base != nullptr && base[0] == '/')
    return source::join(base, "lode");
  const char* home = std::getenv("HOME");
  return home != nullptr && home[0] == '/' ? fmt::format("{}/{}/lode", home, fallback) : "";
}

}  // namespace lode::workspace
