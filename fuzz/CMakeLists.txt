# Each NAME_fuzzer.cpp is a libFuzzer target: `cmake --preset fuzz && cmake --build build/fuzz --target NAME_fuzzer`.
file(GLOB sources CONFIGURE_DEPENDS *_fuzzer.cpp)
foreach(source IN LISTS sources)
  cmake_path(GET source STEM name)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE lode_query)
  target_link_options(${name} PRIVATE -fsanitize=fuzzer)
endforeach()
