tactus_tests(ecs THREADED LINK Tactus::ecs)
