lode_library(web lode_browse lode_pages)
target_compile_definitions(lode_web PRIVATE LODE_VERSION="${PROJECT_VERSION}")
