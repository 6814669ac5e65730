// Vector code, chosen at run time, from Highway's headers alone: its shared library, which has its own
// dispatch, takes 5 ms to load.
//
// A file of kernels is named *_simd.cpp and begins:
//
//   #define HWY_TARGET_INCLUDE "folder/name_simd.cpp"
//   #include "base/simd.h"
//   #include <hwy/foreach_target.h>
//   #include <hwy/highway.h>
//
// It defines them in namespace HWY_NAMESPACE, and under HWY_ONCE calls LODE_DISPATCH(name)(arguments).
#pragma once

#if defined(__x86_64__)
#define HWY_DISABLED_TARGETS (HWY_AVX3 | HWY_AVX3_DL | HWY_SSE4 | HWY_SSSE3)
#define LODE_DISPATCH(name) (::lode::has_avx2() ? &N_AVX2::name : &HWY_STATIC_DISPATCH(name))
#else
#define HWY_COMPILE_ONLY_STATIC
#define LODE_DISPATCH(name) HWY_STATIC_DISPATCH(name)
#endif

namespace lode {

// Whether Highway's AVX2 target can run here. Setting LODE_NO_AVX2 makes it false.
bool has_avx2();

}  // namespace lode
