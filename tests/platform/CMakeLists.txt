tactus_tests(platform LINK Tactus::platform SDL3::SDL3 ${CMAKE_DL_LIBS})
