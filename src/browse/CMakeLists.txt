lode_library(browse lode_grep lode_http lode_workspace)
