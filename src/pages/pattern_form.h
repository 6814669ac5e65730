#pragma once

#include <string_view>

#include "pages/html.h"
#include "pages/links.h"

namespace lode::pages {

// The box for a pattern of IR, which is to be sought in a file or folder.
Html pattern_form(const Links& links, std::string_view folder, std::string_view pattern = "");

}  // namespace lode::pages
