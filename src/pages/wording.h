// Numbers, sizes and times, as people read them. Times are seconds since 1970, and are shown in UTC.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "pages/html.h"

namespace lode::pages {

// "1,234".
std::string grouped(uint64_t number);
// "1 file", "1,234 files".
std::string counted(uint64_t number, std::string_view noun);
// "512 B", "1.5 MiB".
std::string byte_size(uint64_t bytes);

// "(int a, char *b)" for ctags' "(int a,char * b)".
std::string spaced(std::string_view signature);

// By strftime().
std::string format_time(int64_t time, const char* format);
// A <time> that shows "03-Jan-2027", and the hour as its tooltip.
Html date(int64_t time);

// A symbol of assets/icons.svg, which every page holds.
Html icon(std::string_view name);

}  // namespace lode::pages
