find_package(GTest REQUIRED)

file(GLOB support CONFIGURE_DEPENDS support/*.cpp)
add_library(test_support STATIC ${support})
target_include_directories(test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(test_support PUBLIC lode_source GTest::gmock GTest::gtest_main)
target_compile_definitions(test_support PRIVATE LODE_PROGRAM="${PROJECT_BINARY_DIR}/lode")

# Test code is not worth the optimiser's time.
add_compile_options(-O0)
target_compile_options(test_support PRIVATE -O0)

# tests/NAME tests src/NAME, as the program NAME_test.
file(GLOB folders CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *)
foreach(folder IN LISTS folders)
  if(TARGET lode_${folder})
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
    add_executable(${folder}_test ${sources})
    target_link_libraries(${folder}_test PRIVATE lode_${folder} test_support)
    add_test(NAME ${folder} COMMAND ${folder}_test --gtest_brief=1)
  endif()
endforeach()

# This takes minutes and 10 GB of disk, so it runs only with `-C large`, as in `scripts/test large`.
add_executable(large_test large/large_test.cpp)
target_link_libraries(large_test PRIVATE test_support)
add_test(NAME large COMMAND large_test CONFIGURATIONS large)

target_compile_definitions(ir_test PRIVATE LODE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

# But the naive searcher is.
set_source_files_properties(query/naive.cpp PROPERTIES COMPILE_OPTIONS -O2 SKIP_UNITY_BUILD_INCLUSION ON)

# tests/node drives the program with real clients, once `npm ci` has installed them there.
if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/node/node_modules)
  file(GLOB scripts CONFIGURE_DEPENDS node/*.test.js)
  foreach(script IN LISTS scripts)
    get_filename_component(name ${script} NAME_WE)
    add_test(NAME node_${name} COMMAND node --test ${script})
    set_tests_properties(node_${name} PROPERTIES ENVIRONMENT LODE_PROGRAM=$<TARGET_FILE:lode> TIMEOUT 300)
  endforeach()
endif()
