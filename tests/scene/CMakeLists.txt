tactus_tests(scene THREADED LINK Tactus::scene)
