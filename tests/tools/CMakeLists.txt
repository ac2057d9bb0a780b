if(TARGET tactus)
  tactus_tests(tools LINK program_runner Tactus::assets Tactus::import)
  add_dependencies(tools_tests tactus)
endif()
