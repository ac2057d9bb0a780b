if(TARGET arena AND TARGET tactus)
  tactus_tests(online LINK Tactus::Tactus Tactus::import program_runner)
  add_dependencies(online_tests arena tactus)
endif()
