// Numbers, sizes and times, as people write and read them.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace lode {

// None unless all of `text` is decimal digits, and they fit.
std::optional<uint64_t> whole_number(std::string_view text);

// "1,234".
std::string grouped(uint64_t number);
// "1 file", "1,234 files".
std::string counted(uint64_t number, std::string_view noun);
// "512 B", "1.5 MiB".
std::string byte_size(uint64_t bytes);

// Seconds since 1970, in UTC, by strftime(). "" for a time that has no date.
std::string format_time(int64_t seconds, const char* format);

}  // namespace lode
