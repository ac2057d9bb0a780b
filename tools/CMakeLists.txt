file(GLOB sources CONFIGURE_DEPENDS *.cpp)
tactus_program(tactus SOURCES ${sources} LINK Tactus::Tactus Tactus::import)
target_link_libraries(tactus PRIVATE SDL3::SDL3)
set_source_files_properties(new.cpp PROPERTIES COMPILE_DEFINITIONS TACTUS_VERSION="${Tactus_VERSION}")
tactus_export(tactus command)
# A game from `tactus new` uses this build folder as its package, so all of that must be there.
get_property(exported GLOBAL PROPERTY TACTUS_EXPORTED)
list(REMOVE_ITEM exported tactus)
add_dependencies(tactus ${exported})
