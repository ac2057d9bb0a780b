tactus_module(navigation PUBLIC Tactus::physics PRIVATE Tactus::assets)
if(EMSCRIPTEN)
  set_source_files_properties(navigation_plugin.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON) # NO_PHYSICS replaces it
endif()
