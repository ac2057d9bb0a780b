if(TARGET Tactus::Editor AND TACTUS_PHYSICS)
  tactus_tests(editor LINK Tactus::editor_core program_runner)
endif()
