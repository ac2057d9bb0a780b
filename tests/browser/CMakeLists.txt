# ./dev web-test compares what the two platforms' builds of these traces print.
if(TACTUS_PHYSICS)
  tactus_program(physics_trace SOURCES physics_trace.cpp LINK Tactus::physics Tactus::assets)
  target_include_directories(physics_trace PRIVATE ..)
endif()

if(TACTUS_AUDIO)
  tactus_program(pack_trace SOURCES pack_trace.cpp LINK Tactus::assets)
  if(EMSCRIPTEN)
    tactus_game(pack_trace ASSETS ${TACTUS_NATIVE_PROGRAMS}/../tests/browser/pack_assets NO_PHYSICS)
  else()
    tactus_program(pack_samples SOURCES pack_samples.cpp ../audio/signals.cpp LINK Tactus::import draco::draco
      libjpeg-turbo::turbojpeg meshoptimizer::meshoptimizer WebP::webp zstd::libzstd_shared ${TACTUS_SNDFILE_LIBRARY})
    target_include_directories(pack_samples PRIVATE ..)
    add_custom_command(TARGET pack_samples POST_BUILD COMMAND pack_samples ${CMAKE_CURRENT_BINARY_DIR}/pack_assets VERBATIM)
  endif()
endif()

# Only the browser build has the rest.
if(NOT EMSCRIPTEN)
  return()
endif()

add_subdirectory(../simulation/pinned pinned)

tactus_web_program(physics_trace)
target_link_options(physics_trace PRIVATE -O1 -sENVIRONMENT=node)
set_target_properties(physics_trace PROPERTIES SUFFIX .mjs)

tactus_program(probe SOURCES probe.cpp LINK Tactus::Tactus)
tactus_game(probe TITLE [[<b>Tom & "Jérry"</b> {{page}} $& \ </title>]] NO_PHYSICS)
foreach(program materials sprites views)
  tactus_program(${program} SOURCES ${program}.cpp LINK Tactus::Tactus)
  tactus_game(${program} NO_PHYSICS)
endforeach()
# No test weighs these examples' downloads, and making them small takes most of a minute each.
file(GLOB showcase_sources CONFIGURE_DEPENDS ${Tactus_SOURCE_DIR}/examples/showcase/*.cpp)
tactus_program(large_showcase SOURCES ${showcase_sources} LINK Tactus::Tactus)
tactus_program(large_arena SOURCES ${Tactus_SOURCE_DIR}/examples/arena.cpp LINK Tactus::Tactus)
tactus_game(large_showcase)
tactus_game(large_arena)
set_target_properties(large_arena large_showcase materials probe sprites views PROPERTIES TACTUS_ANY_SIZE ON)

# The native backend's own tests, over the browser's backend. GoogleTest has to be compiled for it too.
find_path(TACTUS_GOOGLETEST googlemock/src/gmock-all.cc PATHS /usr/src/googletest NO_CMAKE_FIND_ROOT_PATH
  DOC "GoogleTest's sources")
if(TACTUS_GOOGLETEST)
  add_library(googletest STATIC ${TACTUS_GOOGLETEST}/googletest/src/gtest-all.cc
    ${TACTUS_GOOGLETEST}/googlemock/src/gmock-all.cc ${TACTUS_GOOGLETEST}/googlemock/src/gmock_main.cc)
  foreach(part googletest googlemock)
    target_include_directories(googletest SYSTEM PUBLIC ${TACTUS_GOOGLETEST}/${part}/include PRIVATE ${TACTUS_GOOGLETEST}/${part})
  endforeach()
  target_compile_features(googletest PUBLIC cxx_std_23)
  target_compile_options(googletest PUBLIC -O0)
  set_target_properties(googletest PROPERTIES CXX_CLANG_TIDY "")

  file(GLOB sources CONFIGURE_DEPENDS ../physics/*.cpp)
  tactus_program(physics_tests SOURCES ${sources} ../support/allocations.cpp
    LINK Tactus::physics Tactus::assets Tactus::input googletest)
  target_include_directories(physics_tests PRIVATE ..)
  tactus_web_program(physics_tests)
  target_link_options(physics_tests PRIVATE -O1 -sENVIRONMENT=node)
  set_target_properties(physics_tests PROPERTIES SUFFIX .mjs DISABLE_PRECOMPILE_HEADERS ON)
endif()
