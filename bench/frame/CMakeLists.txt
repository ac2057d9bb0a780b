tactus_benchmark(frame LINK Tactus::Tactus)
