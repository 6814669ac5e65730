lode_library(source lode_text lode::archive)
