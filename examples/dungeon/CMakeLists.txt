if(NOT EMSCRIPTEN AND EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/art/CMakeLists.txt)
  add_subdirectory(art)
endif()
