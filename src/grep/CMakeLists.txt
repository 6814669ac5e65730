lode_library(grep lode_workspace)
