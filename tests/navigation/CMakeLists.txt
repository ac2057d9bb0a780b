if(TACTUS_PHYSICS)
  tactus_tests(navigation THREADED LINK Tactus::navigation Tactus::simulation Tactus::import allocation_counter)
endif()
