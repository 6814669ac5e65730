#pragma once

#include <cstdint>
#include <string_view>

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace lode {

inline uint64_t hash64(std::string_view bytes) { return XXH3_64bits(bytes.data(), bytes.size()); }

// The same value, sooner for a kilobyte or more.
uint64_t hash64_long(std::string_view bytes);

}  // namespace lode
