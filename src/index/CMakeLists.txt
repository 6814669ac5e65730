lode_library(index lode_regex lode_source lode_symbols lode_ir lode::lz4)
