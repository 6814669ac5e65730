#include "http/message.h"

#include <fmt/core.h>

#include <algorithm>
#include <ctime>

#include "base/wording.h"
#include "http/url.h"

namespace lode::http {
namespace {

constexpr const char* kDateFormat = "%a, %d %b %Y %T GMT";

}  // namespace

bool Fields::has(std::string_view name) const { return std::ranges::count(fields_, name, &Field::first) > 0; }

std::string_view Fields::operator[](std::string_view name) const {
  const auto found = std::ranges::find(fields_, name, &Field::first);
  return found == fields_.end() ? std::string_view() : found->second;
}

std::vector<std::string_view> Fields::all(std::string_view name) const {
  std::vector<std::string_view> values;
  for (const auto& [key, value] : fields_) {
    if (key == name) values.emplace_back(value);
  }
  return values;
}

std::string_view Fields::required(std::string_view name) const {
  const std::string_view value = (*this)[name];
  if (value.empty()) throw Error(fmt::format("'{}' is missing", name));
  return value;
}

uint64_t Fields::number(std::string_view name, uint64_t absent) const {
  const std::string_view text = (*this)[name];
  if (text.empty()) return absent;
  const std::optional<uint64_t> value = whole_number(text);
  if (!value) throw Error(fmt::format("'{}' takes a whole number from 0 up, not '{}'", name, text));
  return *value;
}

bool Fields::flag(std::string_view name) const {
  const std::string_view text = (*this)[name];
  if (text == "true" || text == "1") return true;
  if (text.empty() || text == "false" || text == "0") return false;
  throw Error(fmt::format("'{}' takes true or false, not '{}'", name, text));
}

std::optional<std::string_view> Request::cookie(std::string_view name) const {
  for (std::string_view rest = headers["cookie"]; !rest.empty();) {
    const std::string_view pair = rest.substr(0, rest.find(';'));
    if (pair.starts_with(name) && pair.substr(name.size()).starts_with('='))
      return pair.substr(name.size() + 1);
    rest.remove_prefix(std::min(rest.size(), rest.find_first_not_of("; ", pair.size())));
  }
  return std::nullopt;
}

void Response::attach_as(std::string_view file_name) {
  headers.add("Content-Disposition", "attachment; filename*=UTF-8''" + encoded(file_name));
}

std::string date_text(int64_t seconds) { return format_time(seconds, kDateFormat); }

std::optional<int64_t> read_date(std::string_view text) {
  tm parts{};
  if (strptime(std::string(text).c_str(), kDateFormat, &parts) == nullptr) return std::nullopt;
  return timegm(&parts);
}

}  // namespace lode::http
