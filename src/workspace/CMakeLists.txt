lode_library(workspace lode_query lode::nettle)
