tactus_module(core PUBLIC Tactus::os tactus_math Threads::Threads)
