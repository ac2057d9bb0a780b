tactus_tests(control THREADED LINK Tactus::control allocation_counter)
target_sources(control_tests PRIVATE ${Tactus_SOURCE_DIR}/bench/governor/showcase.cpp
  ${Tactus_SOURCE_DIR}/bench/governor/town.cpp)
target_include_directories(control_tests PRIVATE ${Tactus_SOURCE_DIR}/bench)
