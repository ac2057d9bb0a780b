tactus_tests(net THREADED LINK Tactus::sockets program_runner)
target_compile_definitions(net_tests PRIVATE TACTUS_SOURCES="${Tactus_SOURCE_DIR}")
