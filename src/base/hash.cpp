#include "base/hash.h"

#include "base/simd.h"

namespace lode {

uint64_t vector_hash64(const char* bytes, size_t size);

uint64_t hash64_long(std::string_view bytes) {
  return has_avx2() ? vector_hash64(bytes.data(), bytes.size()) : hash64(bytes);
}

}  // namespace lode
