tactus_module(physics PUBLIC Tactus::frame Tactus::scene_files PRIVATE Tactus::assets)
target_compile_definitions(tactus_physics INTERFACE TACTUS_PHYSICS)
if(EMSCRIPTEN)
  set_source_files_properties(jolt_backend.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON) # NO_PHYSICS replaces it
else()
  add_subdirectory(jolt)
  target_link_libraries(tactus_physics PRIVATE tactus_physics_jolt)
endif()
