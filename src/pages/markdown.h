#pragma once

#include <string_view>

#include "pages/html.h"

namespace lode::pages {

// Renders GitHub's Markdown harmlessly: its HTML and script links are dropped, and its images become links,
// so that reading it fetches nothing.
Html render_markdown(std::string_view text);

}  // namespace lode::pages
