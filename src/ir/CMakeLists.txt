lode_library(ir lode_text lode::lz4)
