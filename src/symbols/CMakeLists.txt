lode_library(symbols lode_text lode_regex)
