tactus_tests(input LINK Tactus::input)
