tactus_module(net PUBLIC Tactus::ecs)
