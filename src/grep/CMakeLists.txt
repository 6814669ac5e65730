lode_library(grep lode_regex lode_source)
