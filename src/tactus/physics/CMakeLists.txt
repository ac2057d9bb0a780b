tactus_module(physics PUBLIC Tactus::frame Tactus::scene PRIVATE Tactus::assets tactus_physics_jolt)
target_compile_definitions(tactus_physics INTERFACE TACTUS_PHYSICS)
add_subdirectory(jolt)
