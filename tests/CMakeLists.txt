find_package(GTest CONFIG REQUIRED)
include(GoogleTest)

add_custom_target(threaded_tests)
tactus_precompiled(test_headers <gmock/gmock.h>)
target_link_libraries(test_headers PRIVATE GTest::gmock_main)
# Optimising test code costs more time than it saves.
target_compile_options(test_headers PRIVATE -O0)

add_library(program_runner STATIC support/run_program.cpp)
target_include_directories(program_runner PRIVATE .)
target_compile_definitions(program_runner INTERFACE TACTUS_PROGRAMS="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
tactus_strict(program_runner)

add_library(allocation_counter STATIC support/allocations.cpp)
target_include_directories(allocation_counter PRIVATE .)
tactus_strict(allocation_counter)

# The current folder as the program <name>_tests. THREADED also runs it under the thread sanitizer.
function(tactus_tests name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "THREADED" "" "LINK")
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  tactus_program(${name}_tests HEADERS test_headers SOURCES ${sources} LINK ${arg_LINK} GTest::gmock_main)
  target_include_directories(${name}_tests PRIVATE ${Tactus_SOURCE_DIR}/tests)
  target_compile_options(${name}_tests PRIVATE -O0)
  set_target_properties(${name}_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${Tactus_BINARY_DIR}/tests)
  set(label ${name})
  if(arg_THREADED)
    add_dependencies(threaded_tests ${name}_tests)
    set(label ${name}-threaded)
  endif()
  gtest_discover_tests(${name}_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 PROPERTIES LABELS ${label})
endfunction()

file(GLOB folders CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(folder IN LISTS folders)
  cmake_path(GET folder PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
