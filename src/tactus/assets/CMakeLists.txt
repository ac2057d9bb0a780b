tactus_module(assets PUBLIC Tactus::core)
# The importers are a library of their own, which a game that ships a pack does not link.
add_subdirectory(no_import)
if(EMSCRIPTEN)
  return()
endif()

find_package(meshoptimizer CONFIG REQUIRED GLOBAL)
# FindPNG would also ask for zlib's development files, which the shared library does not need.
find_library(TACTUS_PNG_LIBRARY NAMES png libpng16 REQUIRED)
find_path(TACTUS_PNG_HEADERS png.h REQUIRED)
include_directories(SYSTEM ${TACTUS_PNG_HEADERS})
target_link_libraries(tactus_assets PRIVATE meshoptimizer::meshoptimizer ${TACTUS_PNG_LIBRARY})
add_subdirectory(import)
