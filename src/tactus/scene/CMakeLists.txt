tactus_module(scene PUBLIC Tactus::frame PRIVATE Tactus::assets)
