lode_library(cli lode_browse lode_grep lode_mcp lode_web lode_workspace)
target_compile_definitions(lode_cli PRIVATE LODE_VERSION="${PROJECT_VERSION}")

add_executable(lode main.cpp)
target_link_libraries(lode PRIVATE lode_cli)
