if(NOT TACTUS_PHYSICS)
  return()
endif()
# From Debian's librecast-dev. The pinned compiler does not look in the system's folders.
find_path(RECAST_HEADERS Recast.h PATHS /usr/include/recastnavigation)
if(NOT RECAST_HEADERS)
  add_custom_target(bench_navigation
    COMMAND ${CMAKE_COMMAND} -E rm -f ${CMAKE_BINARY_DIR}/build.ninja
    COMMAND ${CMAKE_COMMAND} -E echo "this benchmark needs Recast: apt-get install librecast-dev"
    COMMAND ${CMAKE_COMMAND} -E false)
  return()
endif()
tactus_benchmark(navigation LINK Tactus::navigation Tactus::simulation Tactus::import)
target_include_directories(bench_navigation PRIVATE ${Tactus_SOURCE_DIR}/tests)
target_include_directories(bench_navigation SYSTEM PRIVATE ${RECAST_HEADERS})
target_compile_definitions(bench_navigation PRIVATE TACTUS_SOURCES="${Tactus_SOURCE_DIR}")
foreach(library DetourCrowd Detour Recast)
  find_library(RECAST_${library} ${library} PATHS /usr/lib/x86_64-linux-gnu REQUIRED)
  # A copy, so that no other library is taken from the system's folder.
  file(REAL_PATH ${RECAST_${library}} file)
  set(copy ${CMAKE_CURRENT_BINARY_DIR}/lib${library}.so.1)
  configure_file(${file} ${copy} COPYONLY)
  target_link_libraries(bench_navigation PRIVATE ${copy})
endforeach()
