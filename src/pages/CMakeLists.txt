lode_library(pages lode_browse lode_history lode::cmark-gfm-extensions lode::cmark-gfm)
target_compile_definitions(lode_pages PRIVATE LODE_VERSION="${PROJECT_VERSION}")

file(GLOB assets CONFIGURE_DEPENDS assets/*)
add_custom_command(
  OUTPUT assets.cpp
  COMMAND ${CMAKE_COMMAND} -DFOLDER=${CMAKE_CURRENT_SOURCE_DIR}/assets -DOUTPUT=assets.cpp
          -P ${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake
  DEPENDS embed.cmake ${assets})
target_sources(lode_pages PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/assets.cpp)
# It is data, and need not exist for the rest to be linted.
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/assets.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
