if(TACTUS_PHYSICS)
  tactus_tests(physics THREADED LINK Tactus::physics Tactus::assets Tactus::input allocation_counter)
endif()
