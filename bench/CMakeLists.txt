if(CMAKE_CXX_CLANG_TIDY)
  # Lint runs none of them, and clang-tidy gives the compiler's warnings too. Preprocessing tells Ninja their headers.
  set(CMAKE_CXX_COMPILER_LAUNCHER ${Tactus_SOURCE_DIR}/cmake/check_only.sh -E)
  set(CMAKE_CXX_LINKER_LAUNCHER ${CMAKE_COMMAND} -E true)
  add_compile_options(-Qunused-arguments)
else()
  set_property(DIRECTORY PROPERTY EXCLUDE_FROM_ALL ON)
endif()
add_subdirectory(common)

# The current folder as the program bench_<name>, which `./dev bench <name>` builds and runs.
function(tactus_benchmark name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "LINK")
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  tactus_program(bench_${name} SOURCES ${sources} LINK ${arg_LINK} bench_common)
endfunction()

file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt)
list(FILTER suites EXCLUDE REGEX "/common/CMakeLists.txt$")
foreach(suite IN LISTS suites)
  cmake_path(GET suite PARENT_PATH suite)
  add_subdirectory(${suite})
endforeach()
