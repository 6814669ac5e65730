lode_library(source lode_text)
