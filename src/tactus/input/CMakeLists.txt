find_package(nlohmann_json CONFIG REQUIRED)
tactus_module(input PUBLIC Tactus::core PRIVATE nlohmann_json::nlohmann_json)
