file(GLOB jolt_sources CONFIGURE_DEPENDS jolt/*.cpp)
set_source_files_properties(${jolt_sources} PROPERTIES HEADER_FILE_ONLY ON) # they have a target of their own
tactus_module(physics PUBLIC Tactus::frame Tactus::scene PRIVATE Tactus::assets tactus_physics_jolt)
target_compile_definitions(tactus_physics INTERFACE TACTUS_PHYSICS)
add_subdirectory(jolt)
