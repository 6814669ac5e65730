#pragma once

#include <string>
#include <string_view>

#include "pages/page.h"

namespace lode::pages {

// The one search box, which shows the request's query, and the classic boxes behind it.
void write_search_form(Page& out, const Context& context, const Page::Options& options);

Html finder_form(const Links& links, std::string_view typed);

// Hidden fields that keep a form's answer to the projects in hand.
Html carried_fields(const Links& links);

// `url` with the request's boxes.
Url with_boxes(Url url, const http::Fields& parameters);

// The request's boxes as one query: "mutex defs:lock".
std::string typed_query(const http::Fields& parameters);

}  // namespace lode::pages
