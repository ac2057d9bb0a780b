tactus_tests(assets THREADED LINK Tactus::assets Tactus::import)
