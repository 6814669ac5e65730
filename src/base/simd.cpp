#include "base/simd.h"

#include <cstdlib>

namespace lode {

bool has_avx2() {
#if defined(__x86_64__)
  static const bool usable = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2") &&
                             __builtin_cpu_supports("fma") && std::getenv("LODE_NO_AVX2") == nullptr;
  return usable;
#else
  return false;
#endif
}

}  // namespace lode
