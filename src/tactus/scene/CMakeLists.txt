tactus_module(scene PUBLIC Tactus::frame)
