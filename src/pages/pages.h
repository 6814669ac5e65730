// All that a person sees in a browser. docs/browser.md lists the addresses.
#pragma once

#include <span>
#include <string_view>

#include "browse/route.h"

namespace lode::pages {

std::span<const browse::Route> routes();

// What a page searches: the projects that the request names, less unknown ones; or else, as in OpenGrok,
// those that the browser remembers, unless the query has project:.
browse::Selection selection_for(const browse::Context& context);

// These two read nothing from the snapshot.
http::Response error_page(const browse::Context& context, int status, std::string_view message);
// For a request that must wait for the index. It reloads itself.
http::Response progress_page(const browse::Context& context);

}  // namespace lode::pages
