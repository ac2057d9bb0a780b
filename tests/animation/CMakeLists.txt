tactus_tests(animation THREADED LINK Tactus::animation allocation_counter)
