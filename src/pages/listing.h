#pragma once

#include <string_view>
#include <vector>

#include "browse/files.h"
#include "pages/page.h"

namespace lode::pages {

// The table of a folder's entries, sorted as `order` asks. At a `revision`, they have only names and sizes.
void write_listing(Page& page, const Context& context, std::string_view folder,
                   std::vector<browse::Entry> entries, std::string_view revision = "");

}  // namespace lode::pages
