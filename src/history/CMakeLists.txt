lode_library(history lode_source)
