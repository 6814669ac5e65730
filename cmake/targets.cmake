# Defines lode_NAME from the sources of the current folder, linked to the remaining arguments.
function(lode_library name)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  add_library(lode_${name} STATIC ${sources})
  target_include_directories(lode_${name} PUBLIC ${PROJECT_SOURCE_DIR}/src)
  target_link_libraries(lode_${name} PUBLIC ${ARGN})

  # Highway includes these again for each instruction set, so they cannot share a translation unit.
  file(GLOB kernels *_simd.cpp)
  set_source_files_properties(${kernels} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()
