if(TACTUS_PHYSICS)
  tactus_tests(physics THREADED LINK Tactus::physics Tactus::assets Tactus::import Tactus::input allocation_counter)
endif()
