lode_library(base Threads::Threads lode::utf8proc)
