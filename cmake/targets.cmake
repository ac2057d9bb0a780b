# The settings that every target of the project gets. None of them reaches a game that links Tactus.
function(tactus_strict target)
  target_compile_features(${target} PUBLIC cxx_std_23)
  # Designated initialisers are how settings are written, and they leave members out on purpose.
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wconversion -Wno-sign-conversion -Wno-missing-field-initializers
    -ffp-contract=off)
  if(CMAKE_UNITY_BUILD AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    target_compile_options(${target} PRIVATE $<$<COMPILE_LANGUAGE:CXX>:-Wno-subobject-linkage>) # it takes sources for headers
  endif()
endfunction()

# A target that holds only precompiled headers. The standard library's are most of a file's compile time.
function(tactus_precompiled name)
  file(CONFIGURE OUTPUT ${name}.cpp CONTENT "")
  add_library(${name} OBJECT ${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp)
  target_link_libraries(${name} PRIVATE tactus_math Threads::Threads)
  tactus_strict(${name})
  if(TACTUS_PRECOMPILE)
    target_precompile_headers(${name} PRIVATE <algorithm> <chrono> <expected> <filesystem> <format> <functional>
      <memory> <mutex> <optional> <span> <string> <unordered_map> <vector> <glm/glm.hpp> <glm/gtc/quaternion.hpp> ${ARGN})
    target_compile_options(${name} PRIVATE -fpch-preprocess)
  endif()
endfunction()

function(tactus_use_precompiled target source)
  if(TACTUS_PRECOMPILE)
    target_precompile_headers(${target} REUSE_FROM ${source})
    target_compile_options(${target} PRIVATE -fpch-preprocess) # lets ccache keep the result
  endif()
endfunction()

# The current folder as the library tactus_<name>, also known as Tactus::<name>.
function(tactus_module name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "PUBLIC;PRIVATE")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  add_library(tactus_${name} STATIC ${sources})
  add_library(Tactus::${name} ALIAS tactus_${name})
  target_include_directories(tactus_${name} PUBLIC $<BUILD_INTERFACE:${Tactus_SOURCE_DIR}/src>)
  target_link_libraries(tactus_${name} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
  tactus_strict(tactus_${name})
  tactus_use_precompiled(tactus_${name} tactus_headers)
endfunction()

function(tactus_program name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "HEADERS" "SOURCES;LINK")
  if(NOT arg_HEADERS)
    set(arg_HEADERS tactus_headers)
  endif()
  add_executable(${name} ${arg_SOURCES})
  target_link_libraries(${name} PRIVATE ${arg_LINK} tactus_math)
  tactus_strict(${name})
  tactus_use_precompiled(${name} ${arg_HEADERS})
endfunction()
