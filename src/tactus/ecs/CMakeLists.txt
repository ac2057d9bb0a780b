tactus_module(ecs PUBLIC Tactus::core)
