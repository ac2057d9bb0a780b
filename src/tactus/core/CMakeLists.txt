tactus_module(core PUBLIC tactus_math Threads::Threads)
