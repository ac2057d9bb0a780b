tactus_benchmark(governor LINK Tactus::control)
