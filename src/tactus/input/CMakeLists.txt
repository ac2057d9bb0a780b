find_package(nlohmann_json CONFIG REQUIRED)
tactus_module(input PUBLIC Tactus::ecs PRIVATE nlohmann_json::nlohmann_json)
