# What a game that reads only a pack links instead of the importers.
tactus_module(no_import PUBLIC Tactus::assets)
