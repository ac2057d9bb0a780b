tactus_module(animation PUBLIC Tactus::frame Tactus::scene Tactus::assets)
