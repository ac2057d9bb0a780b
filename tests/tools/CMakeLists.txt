if(TARGET tactus)
  tactus_tests(tools LINK Tactus::assets Tactus::import)
  add_dependencies(tools_tests tactus)
  set_source_files_properties(run_tactus.cpp PROPERTIES
    COMPILE_DEFINITIONS TACTUS_PROGRAM="$<TARGET_FILE:tactus>" SKIP_PRECOMPILE_HEADERS ON)
endif()
