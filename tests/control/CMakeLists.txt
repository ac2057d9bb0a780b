tactus_tests(control THREADED LINK Tactus::control allocation_counter)
