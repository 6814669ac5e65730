#include "source/git_url.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "source/git.h"
#include "source/path.h"

namespace lode::source {
namespace {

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

std::string_view password_in(std::string_view login) {
  login = login.substr(0, login.rfind('@'));
  take_until(login, ':');
  return login;
}

// With a slash at its end, unless it is HOST: and no more.
std::string as_folder(std::string url) {
  if (!url.ends_with('/') && !url.ends_with(':')) url += '/';
  return url;
}

// As git has it, "./" is the parent itself.
std::string resolved(std::string_view url, std::string_view parent) {
  if (!url.starts_with("./") && !url.starts_with("../")) return public_url(url);
  std::string folder = as_folder(public_url(parent));
  while (url.starts_with("./") || url.starts_with("../")) {
    if (take_until(url, '/') == ".") continue;
    const size_t slash = folder.rfind('/', folder.size() - 2);
    folder.erase((slash != folder.npos ? slash : folder.find(':')) + 1);
  }
  return folder += url;
}

// Whether every transport reads it as a path that leads down.
bool leads_down(std::string_view path) {
  return is_plain_path(path) && !path.starts_with('-') && !path.starts_with('~') &&
         std::ranges::none_of(path, [](unsigned char byte) { return byte <= ' '; }) &&
         path.find_first_of("%?#@:\\") == path.npos;
}

}  // namespace

GitUrl::GitUrl(std::string_view url) : place(url) {
  const size_t mark = url.find("://");
  if (mark == url.npos) return;
  scheme = url.substr(0, mark + 3);
  place.remove_prefix(scheme.size());
  // An @ in a password is often left unescaped, so the last one counts.
  login = place.substr(0, host().rfind('@') + 1);
  place.remove_prefix(login.size());
  query = place.substr(std::min(place.size(), place.find('?')));
  place.remove_suffix(query.size());
}

std::string GitUrl::user() const {
  return percent_decoded(login.substr(0, std::min(login.find(':'), login.rfind('@'))));
}
std::string GitUrl::password() const { return percent_decoded(password_in(login)); }

bool GitUrl::is_ambiguous() const {
  return !scheme.empty() && login.empty() && host().find(':') != place.npos && place.find('@') != place.npos;
}

std::string GitUrl::without_secrets(std::string message) const {
  for (const std::string& secret : {std::string(password_in(login)), password(), std::string(query)})
    for (size_t at = 0; !secret.empty() && (at = message.find(secret, at)) != message.npos; at += 3)
      message.replace(at, secret.size(), "***");
  return message;
}

std::string public_url(std::string_view url) {
  // With an unescaped / in the password, even the part that git takes for the host is secret.
  const GitUrl parts(url);
  const size_t at = parts.scheme.empty() || parts.place.starts_with('/') ? url.npos : parts.place.rfind('@');
  return std::string(parts.scheme).append(parts.place.substr(at + 1));
}

std::optional<std::string> submodule_url(std::string_view url, std::string_view parent,
                                         const std::vector<std::string>& places) {
  const std::string wanted = as_folder(resolved(url, parent));
  const GitUrl above(parent);
  for (const std::string& text : places) {
    const GitUrl allowed(text);
    const std::string folder = as_folder(fmt::format("{}{}", allowed.scheme, allowed.place));
    if (!wanted.starts_with(folder)) continue;
    std::string rest = wanted.substr(folder.size());
    if (!rest.empty()) rest.pop_back();
    if (!leads_down(rest)) continue;
    const bool inherits =
        allowed.login.empty() && allowed.scheme == above.scheme && allowed.host() == above.host();
    return fmt::format(
        "{}{}{}{}", allowed.scheme, inherits ? above.login : allowed.login,
        rest.empty() ? std::string(allowed.place) : folder.substr(allowed.scheme.size()) + rest,
        allowed.query);
  }
  return std::nullopt;
}

}  // namespace lode::source
