lode_library(base Threads::Threads)
