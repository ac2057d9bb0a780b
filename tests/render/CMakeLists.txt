tactus_tests(render LINK Tactus::Tactus Tactus::import)
