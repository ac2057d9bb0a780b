# A sample of each version of the scene format, with every component of the engine. Old samples never change.
if(TACTUS_PHYSICS AND TACTUS_AUDIO)
  tactus_tests(scene_samples LINK Tactus::Tactus)
  target_compile_definitions(scene_samples_tests PRIVATE TACTUS_SAMPLES="${CMAKE_CURRENT_SOURCE_DIR}")
endif()
