tactus_tests(core THREADED LINK Tactus::core)
