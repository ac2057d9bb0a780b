cmake_minimum_required(VERSION 3.29)
project(@NAME@ LANGUAGES C CXX)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

find_package(Tactus @VERSION@ REQUIRED HINTS ${CMAKE_CURRENT_SOURCE_DIR}/.tactus NO_CMAKE_FIND_ROOT_PATH)

# With NO_PHYSICS, the browser's download is about a megabyte smaller.
tactus_game(@NAME@ SOURCES main.cpp ASSETS assets TITLE "@CMAKE_TITLE@")

# The flag --edit. A shipped game is linked without it.
if(TARGET Tactus::Editor)
  target_link_libraries(@NAME@ PRIVATE Tactus::Editor)
endif()
