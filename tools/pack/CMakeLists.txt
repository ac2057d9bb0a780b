# `tactus pack` by itself, for builds that need a cooker and not the rest of the engine.
tactus_program(tactus-pack SOURCES main.cpp ../pack.cpp LINK Tactus::import)
tactus_export(tactus-pack tactus-pack)
