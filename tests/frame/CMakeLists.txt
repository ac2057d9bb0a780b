tactus_tests(frame THREADED LINK Tactus::frame)
