lode_library(base Threads::Threads lode::utf8proc)

if(CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
  set_source_files_properties(hash_simd.cpp PROPERTIES COMPILE_OPTIONS -mavx2 SKIP_PRECOMPILE_HEADERS ON)
endif()

if(LODE_SANITIZE STREQUAL thread)
  target_compile_definitions(lode_base PRIVATE LODE_THREAD_SANITIZER)
endif()
