find_package(EnTT CONFIG REQUIRED)
add_subdirectory(ogre)
tactus_benchmark(scene LINK Tactus::Tactus EnTT::EnTT bench_ogre)
