lode_library(mcp lode_browse)
target_compile_definitions(lode_mcp PRIVATE LODE_VERSION="${PROJECT_VERSION}")
