find_package(nlohmann_json CONFIG REQUIRED)
tactus_tests(app THREADED LINK Tactus::Tactus nlohmann_json::nlohmann_json)
