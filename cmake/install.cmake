# What `cmake --install` installs, and the Debian package that `cpack` makes of it.
include(GNUInstallDirs)

install(TARGETS lode)

add_custom_command(OUTPUT lode.1.gz COMMAND lode --manual > lode.1 COMMAND gzip -9nf lode.1 DEPENDS lode)
add_custom_target(manual ALL DEPENDS lode.1.gz)
install(FILES ${PROJECT_BINARY_DIR}/lode.1.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)

install(FILES packaging/lode.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions RENAME lode)
install(FILES packaging/lode.fish DESTINATION ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d)
# Debian's zsh looks for this in one folder under /usr, and in another under /usr/local.
foreach(folder site-functions vendor-completions)
  install(FILES packaging/lode.zsh DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/${folder} RENAME _lode)
endforeach()

install(FILES README.md CHANGELOG.md LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(FILES NOTICE DESTINATION ${CMAKE_INSTALL_DOCDIR} RENAME copyright)
install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DOCDIR})

# The libraries are part of the program, so their notices go with it. Boost's licence asks for none in a program.
file(STRINGS scripts/packages packages REGEX "^build ")
string(REGEX MATCHALL "[^ ;]+-dev" libraries "${packages}")
list(FILTER libraries EXCLUDE REGEX boost)
foreach(library IN LISTS libraries)
  file(REAL_PATH /usr/share/doc/${library}/copyright notice)
  string(REGEX REPLACE "-dev$" "" name ${library})
  install(FILES ${notice} DESTINATION ${CMAKE_INSTALL_DOCDIR}/notices RENAME ${name} OPTIONAL)
endforeach()

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The lode authors" CACHE STRING "The maintainer that the package names")
set(CPACK_PACKAGE_DESCRIPTION
    "lode finds words, definitions, references and regexes in large trees of source
code, and serves them to browsers and coding agents. It answers OpenGrok's
queries, takes ripgrep's flags, and reads LLVM IR as a compiler does.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "git, universal-ctags")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS graphviz)
include(CPack)
