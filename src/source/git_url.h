// The URLs of git's remotes: scheme://login@place?query, or else a path or HOST:PATH, which is all place.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace lode::source {

// It borrows the text.
struct GitUrl {
  explicit GitUrl(std::string_view url);

  std::string_view host() const { return place.substr(0, place.find('/')); }
  // Decoded.
  std::string user() const;
  std::string password() const;
  // Whether what git would take for the host may be the start of a password that has a slash.
  bool is_ambiguous() const;
  // With stars for the password and the query.
  std::string without_secrets(std::string message) const;

  std::string_view scheme, login, place, query;  // each with its mark: "https://", "ann:word@", "?a=1"
};

// A URL fit to show: without its user, password or query.
std::string public_url(std::string_view url);

// Where to fetch a submodule that .gitmodules places at `url`, which may be relative to `parent`. A committer
// chooses that, so it is nothing unless it is one of `places` or below one. It has that place's login, or
// else the parent's if that is for the same host.
std::optional<std::string> submodule_url(std::string_view url, std::string_view parent,
                                         const std::vector<std::string>& places);

}  // namespace lode::source
