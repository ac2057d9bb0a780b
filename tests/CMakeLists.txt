find_package(GTest CONFIG REQUIRED)
include(GoogleTest)

add_custom_target(threaded_tests)
# Optimising test code costs more time than it saves.
tactus_precompiled(test_headers HEADERS <gmock/gmock.h> <fstream> <random> <set> <thread> <tactus/assets/assets.hpp>
  <tactus/ecs/snapshot.hpp> <tactus/frame/schedule.hpp> <tactus/input/input.hpp> LINK GTest::gmock_main Tactus::core
  OPTIMISATION ${tactus_unoptimised})

if(NOT WIN32)
  add_library(program_runner STATIC support/run_program.cpp)
  target_include_directories(program_runner PRIVATE .)
  target_compile_definitions(program_runner INTERFACE TACTUS_PROGRAMS="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
  tactus_strict(program_runner)
endif()

add_library(allocation_counter STATIC support/allocations.cpp)
target_include_directories(allocation_counter PRIVATE .)
tactus_strict(allocation_counter)

if(TACTUS_LAVAPIPE AND NOT WIN32)
  file(READ ${TACTUS_LAVAPIPE} manifest)
  string(JSON lavapipe GET "${manifest}" ICD library_path)
  string(JSON manifest SET "${manifest}" ICD library_path "\"$<TARGET_FILE:test_driver>\"")
  file(GENERATE OUTPUT test_driver.json CONTENT "${manifest}")
  add_library(test_driver SHARED support/test_driver.cpp)
  target_include_directories(test_driver PRIVATE .)
  target_compile_definitions(test_driver PRIVATE TACTUS_LAVAPIPE_LIBRARY="${lavapipe}"
    TACTUS_TEST_DRIVER="${CMAKE_CURRENT_BINARY_DIR}/test_driver.json")
  target_link_libraries(test_driver PRIVATE ${CMAKE_DL_LIBS})
  tactus_strict(test_driver)
endif()

set(system_folder posix)
if(WIN32)
  set(system_folder windows)
endif()

# The current folder, with its posix/ or windows/, as the program <name>_tests. THREADED also runs it under the thread
# sanitizer.
function(tactus_tests name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "THREADED" "" "LINK")
  file(GLOB sources CONFIGURE_DEPENDS *.cpp ${system_folder}/*.cpp)
  tactus_program(${name}_tests HEADERS test_headers SOURCES ${sources} LINK ${arg_LINK} GTest::gmock_main)
  target_include_directories(${name}_tests PRIVATE ${Tactus_SOURCE_DIR}/tests ${Tactus_SOURCE_DIR}/src)
  set_target_properties(${name}_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${Tactus_BINARY_DIR}/tests)
  set(label ${name})
  if(arg_THREADED)
    add_dependencies(threaded_tests ${name}_tests)
    set(label ${name}-threaded)
  endif()
  if(WIN32)
    # Starting a program for each test would take longer than the tests do.
    add_test(NAME ${name} COMMAND ${name}_tests)
  else()
    gtest_discover_tests(${name}_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 PROPERTIES LABELS ${label})
  endif()
endfunction()

if(WIN32)
  add_subdirectory(windows)
  return()
endif()
file(GLOB folders CONFIGURE_DEPENDS */CMakeLists.txt)
list(FILTER folders EXCLUDE REGEX "/windows/CMakeLists.txt$")
foreach(folder IN LISTS folders)
  cmake_path(GET folder PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
