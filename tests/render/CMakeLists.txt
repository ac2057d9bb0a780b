tactus_tests(render LINK Tactus::render Tactus::import)
