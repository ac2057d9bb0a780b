tactus_module(simulation PUBLIC Tactus::frame Tactus::input PRIVATE Tactus::scene_files Tactus::animation)
if(TACTUS_PHYSICS)
  target_link_libraries(tactus_simulation PRIVATE Tactus::physics Tactus::navigation)
endif()
# A build that cannot link physics compiles this one again without it.
set_source_files_properties(detail/engine_parts.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
