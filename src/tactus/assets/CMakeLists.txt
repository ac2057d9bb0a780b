find_package(meshoptimizer CONFIG REQUIRED GLOBAL)
# FindPNG would also ask for zlib's development files, which the shared library does not need.
find_library(TACTUS_PNG_LIBRARY png REQUIRED)
find_path(TACTUS_PNG_HEADERS png.h REQUIRED)
include_directories(SYSTEM ${TACTUS_PNG_HEADERS})

tactus_module(assets PUBLIC Tactus::core PRIVATE meshoptimizer::meshoptimizer ${TACTUS_PNG_LIBRARY})

# The importers are a library of their own, which a game with no files to import need not link.
get_target_property(sources tactus_assets SOURCES)
list(FILTER sources EXCLUDE REGEX "/assets/import/")
set_target_properties(tactus_assets PROPERTIES SOURCES "${sources}")
add_subdirectory(import)
