tactus_tests(app THREADED LINK Tactus::Tactus allocation_counter)
