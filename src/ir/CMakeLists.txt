lode_library(ir lode_base lode::lz4)
