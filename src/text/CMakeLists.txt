lode_library(text lode_base lode::utf8proc)
