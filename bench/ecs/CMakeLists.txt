find_package(EnTT CONFIG REQUIRED)
tactus_benchmark(ecs LINK Tactus::ecs EnTT::EnTT)
