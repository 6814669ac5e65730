cmake_minimum_required(VERSION 3.25)
project(lode VERSION 0.1.0 DESCRIPTION "Code search and cross-reference engine" LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

option(LODE_TESTS "Build the tests" ON)
option(LODE_FUZZ "Build the fuzzers, with Clang" OFF)
set(LODE_SANITIZE "" CACHE STRING "Sanitizers to build with, as for -fsanitize=")

include(cmake/toolchain.cmake)
include(cmake/dependencies.cmake)
include(cmake/targets.cmake)

# A folder depends only on those before it.
add_subdirectory(src/base)

add_subdirectory(src/text)

add_subdirectory(src/regex)

add_subdirectory(src/source)

add_subdirectory(src/symbols)

add_subdirectory(src/ir)
add_subdirectory(src/history)

add_subdirectory(src/index)

add_subdirectory(src/query)

add_subdirectory(src/workspace)

add_subdirectory(src/grep)

add_subdirectory(src/http)
add_subdirectory(src/browse)
add_subdirectory(src/pages)
add_subdirectory(src/web)
add_subdirectory(src/mcp)

add_subdirectory(src/cli)

include(cmake/install.cmake)

add_subdirectory(bench)

if(LODE_FUZZ)
  add_subdirectory(fuzz)
endif()

if(LODE_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
