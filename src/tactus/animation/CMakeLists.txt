tactus_module(animation PUBLIC Tactus::frame Tactus::scene_files Tactus::assets)
