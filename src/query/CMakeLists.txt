lode_library(query lode_index lode_history lode_regex)
