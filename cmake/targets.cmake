# The settings that every target of the project gets. None of them reaches a game that links Tactus.
function(tactus_strict target)
  target_compile_features(${target} PUBLIC cxx_std_23)
  # Designated initialisers are how settings are written, and they leave members out on purpose.
  set(options -Wextra -Wconversion -Wno-sign-conversion -Wno-missing-field-initializers)
  if(MSVC)
    # To clang-cl, -Wall means every warning there is.
    target_compile_options(${target} PRIVATE /W4 ${options} /clang:-ffp-contract=off /utf-8 /bigobj)
    target_compile_definitions(${target} PRIVATE _CRT_SECURE_NO_WARNINGS NOMINMAX)
  else()
    target_compile_options(${target} PRIVATE -Wall ${options} -ffp-contract=off)
  endif()
  if(EMSCRIPTEN)
    target_compile_options(${target} PRIVATE -Wno-shorten-64-to-32) # size_t has 32 bits there, and so has all of memory
  endif()
  if(PROJECT_IS_TOP_LEVEL)
    # GCC would spend a tenth of its time collecting garbage.
    target_compile_options(${target} PRIVATE $<$<COMPILE_LANG_AND_ID:CXX,GNU>:--param=ggc-min-heapsize=1048576>)
  endif()
  if(CMAKE_UNITY_BUILD AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    target_compile_options(${target} PRIVATE $<$<COMPILE_LANGUAGE:CXX>:-Wno-subobject-linkage>) # it takes sources for headers
  endif()
endfunction()

set(tactus_unoptimised $<IF:$<BOOL:${MSVC}>,/Od,-O0>)

# What lets ccache keep objects that were compiled with precompiled headers.
set(tactus_cacheable_headers $<$<CXX_COMPILER_ID:GNU>:-fpch-preprocess> "$<$<CXX_COMPILER_ID:Clang>:SHELL:-Xclang -fno-pch-timestamp>")

# A target that holds only precompiled headers. The standard library's are most of a file's compile time.
# OPTIMISATION is an option for it and for all that use it.
function(tactus_precompiled name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "OPTIMISATION" "HEADERS;LINK")
  file(CONFIGURE OUTPUT ${name}.cpp CONTENT "")
  add_library(${name} OBJECT ${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp)
  target_link_libraries(${name} PRIVATE tactus_math Threads::Threads ${arg_LINK})
  tactus_strict(${name})
  target_compile_options(${name} PRIVATE ${arg_OPTIMISATION})
  set_target_properties(${name} PROPERTIES TACTUS_OPTIMISATION "${arg_OPTIMISATION}")
  if(TACTUS_PRECOMPILE)
    target_precompile_headers(${name} PRIVATE <algorithm> <chrono> <deque> <expected> <filesystem> <format> <functional>
      <map> <memory> <mutex> <optional> <ranges> <span> <string> <unordered_map> <vector> <glm/glm.hpp>
      <glm/gtc/quaternion.hpp> ${arg_HEADERS})
    target_compile_options(${name} PRIVATE ${tactus_cacheable_headers})
  endif()
endfunction()

function(tactus_use_precompiled target source)
  # Clang accepts the headers only at the level of optimisation that they were compiled at.
  get_target_property(level ${source} TACTUS_OPTIMISATION)
  if(level)
    target_compile_options(${target} PRIVATE ${level})
  endif()
  if(TACTUS_PRECOMPILE)
    target_precompile_headers(${target} REUSE_FROM ${source})
    target_compile_options(${target} PRIVATE ${tactus_cacheable_headers})
  endif()
endfunction()

# The most headers that a target which links these libraries can use.
function(tactus_use_precompiled_for target)
  if(Tactus::Tactus IN_LIST ARGN)
    tactus_use_precompiled(${target} game_headers)
  else()
    tactus_use_precompiled(${target} tactus_headers)
  endif()
endfunction()

# The sources under the current folder, less those under a CMakeLists.txt of their own. Those in a folder called web/
# are for the browser alone, where each replaces any other of the same name. Windows takes windows/ for posix/.
function(tactus_sources result)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
  file(GLOB nested RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */CMakeLists.txt)
  foreach(script IN LISTS nested)
    cmake_path(GET script PARENT_PATH folder)
    list(FILTER sources EXCLUDE REGEX "^${folder}/")
  endforeach()
  if(WIN32)
    list(FILTER sources EXCLUDE REGEX "(^|/)posix/")
  else()
    list(FILTER sources EXCLUDE REGEX "(^|/)windows/")
  endif()
  set(for_browser ${sources})
  list(FILTER for_browser INCLUDE REGEX "(^|/)web/")
  list(FILTER sources EXCLUDE REGEX "(^|/)web/")
  if(EMSCRIPTEN)
    foreach(source IN LISTS for_browser)
      cmake_path(GET source STEM name)
      list(FILTER sources EXCLUDE REGEX "(^|/)${name}\\.cpp$")
    endforeach()
    list(APPEND sources ${for_browser})
  endif()
  set(${result} ${sources} PARENT_SCOPE)
endfunction()

# Makes a target known as Tactus::<name>, here and in the installed package.
function(tactus_export target name)
  get_target_property(type ${target} TYPE)
  if(type STREQUAL EXECUTABLE)
    add_executable(Tactus::${name} ALIAS ${target})
  else()
    add_library(Tactus::${name} ALIAS ${target})
  endif()
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name})
  set_property(GLOBAL APPEND PROPERTY TACTUS_EXPORTED ${target})
endfunction()

# The current folder as the library tactus_<name>, also known as Tactus::<name>.
function(tactus_module name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "PUBLIC;PRIVATE")
  tactus_sources(sources)
  add_library(tactus_${name} STATIC ${sources})
  tactus_export(tactus_${name} ${name})
  target_include_directories(tactus_${name} PUBLIC $<BUILD_INTERFACE:${Tactus_SOURCE_DIR}/src>)
  target_link_libraries(tactus_${name} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
  tactus_strict(tactus_${name})
  # A game's browser build compiles the modules with no precompiled headers, which would hide a missing include here.
  if(NOT EMSCRIPTEN)
    tactus_use_precompiled_for(tactus_${name} ${arg_PUBLIC})
  endif()
endfunction()

# Lets the target include "embedded_shaders.hpp". In `namespace`, that has each shaders/NAME.wgsl of the current folder
# as NAME_wgsl, and `all` as pairs of "tactus/NAME.wgsl" and the text.
function(tactus_embed_shaders target namespace)
  file(GLOB shaders CONFIGURE_DEPENDS shaders/*.wgsl)
  set(header ${CMAKE_CURRENT_BINARY_DIR}/generated/embedded_shaders.hpp)
  set(script ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/embed_shaders.cmake)
  add_custom_command(OUTPUT ${header}
    COMMAND ${CMAKE_COMMAND} "-DSHADERS=${shaders}" -DNAMESPACE=${namespace} -DOUTPUT=${header} -P ${script}
    DEPENDS ${shaders} ${script} VERBATIM)
  target_sources(${target} PRIVATE ${header})
  target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
endfunction()

function(tactus_program name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "HEADERS" "SOURCES;LINK")
  add_executable(${name} ${arg_SOURCES})
  target_link_libraries(${name} PRIVATE ${arg_LINK} tactus_math)
  tactus_strict(${name})
  if(arg_HEADERS)
    tactus_use_precompiled(${name} ${arg_HEADERS})
  else()
    tactus_use_precompiled_for(${name} ${arg_LINK})
  endif()
endfunction()
