// On x86-64 this file is compiled for AVX2. So it defines nothing that another file could share.

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <cstdint>

namespace lode {

uint64_t vector_hash64(const char* bytes, size_t size) { return XXH3_64bits(bytes, size); }

}  // namespace lode
