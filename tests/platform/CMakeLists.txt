tactus_tests(platform LINK Tactus::platform SDL3::SDL3)
