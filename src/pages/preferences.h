// What a browser remembers for its user, in cookies.
#pragma once

#include <span>
#include <string_view>

#include "browse/route.h"

namespace lode::pages {

struct Preference {
  struct Choice {
    std::string_view value, label;
  };

  std::string_view cookie, title;
  std::span<const Choice> choices;  // the first is the default

  std::string_view chosen(const http::Request& request) const;
  // Does nothing unless `value` is one of the choices.
  void remember(const browse::Context& context, std::string_view value, http::Response& response) const;
};

extern const Preference kTheme, kSorting, kCompletion, kLineNumbers;

// If the request comes from the search form, keeps the projects that it picks for selection_for().
void remember_projects(const browse::Context& context, http::Response& response);

}  // namespace lode::pages
