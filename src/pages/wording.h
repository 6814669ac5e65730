// Small pieces of text and markup that many pages show.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "base/wording.h"
#include "pages/html.h"

namespace lode::pages {

// "(int a, char *b)" for ctags' "(int a,char * b)".
std::string spaced(std::string_view signature);

// A <time> that shows "03-Jan-2027", and the hour as its tooltip, from seconds since 1970.
Html date(int64_t time);

// A symbol of assets/icons.svg, which every page holds.
Html icon(std::string_view name);

}  // namespace lode::pages
