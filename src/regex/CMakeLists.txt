lode_library(regex lode_text lode::re2)
