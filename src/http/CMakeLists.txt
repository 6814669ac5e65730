lode_library(http lode_base lode::boost_url)
