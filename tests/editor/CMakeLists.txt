if(TARGET Tactus::Editor AND TARGET platformer)
  tactus_tests(editor LINK Tactus::editor_core platformer_game program_runner)
  target_compile_definitions(editor_tests PRIVATE PLATFORMER="${Tactus_SOURCE_DIR}/examples/platformer"
    EDITOR_SAMPLES="${CMAKE_CURRENT_SOURCE_DIR}")
  add_dependencies(editor_tests platformer tactus)
endif()
