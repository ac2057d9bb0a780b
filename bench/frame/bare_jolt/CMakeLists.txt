# A target of its own, so that Jolt's instruction set reaches no other case.
add_library(bench_bare_jolt STATIC bare_jolt.cpp)
target_link_libraries(bench_bare_jolt PRIVATE Tactus::core Jolt::Jolt)
tactus_strict(bench_bare_jolt)
