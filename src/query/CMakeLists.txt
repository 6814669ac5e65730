lode_library(query lode_index lode_regex)
