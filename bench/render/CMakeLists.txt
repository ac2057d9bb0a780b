tactus_benchmark(render LINK Tactus::Tactus)
