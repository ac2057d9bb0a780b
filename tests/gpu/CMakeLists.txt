tactus_tests(gpu LINK Tactus::gpu Tactus::control)
