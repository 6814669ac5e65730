# Outside libraries. Each shared library costs start-up time, so they are linked as archives.

find_package(Threads REQUIRED)

# Defines lode::NAME for libNAME.a.
function(lode_archive name)
  find_library(${name}_ARCHIVE NAMES lib${name}.a ${name} REQUIRED)
  add_library(lode::${name} UNKNOWN IMPORTED GLOBAL)
  set_target_properties(lode::${name} PROPERTIES IMPORTED_LOCATION ${${name}_ARCHIVE})
endfunction()

lode_archive(boost_url)
lode_archive(cmark-gfm)
lode_archive(cmark-gfm-extensions)
lode_archive(lz4)
lode_archive(re2)
lode_archive(utf8proc)
lode_archive(zstd)

lode_archive(archive)
foreach(name bz2 lzma nettle z)
  lode_archive(${name})
endforeach()
target_link_libraries(lode::archive INTERFACE lode::bz2 lode::lz4 lode::lzma lode::nettle lode::z lode::zstd)
