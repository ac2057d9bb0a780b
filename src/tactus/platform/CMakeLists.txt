find_package(SDL3 CONFIG REQUIRED GLOBAL)
tactus_module(platform PUBLIC Tactus::input Tactus::control PRIVATE SDL3::SDL3)
