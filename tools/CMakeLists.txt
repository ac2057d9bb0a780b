tactus_program(tactus SOURCES main.cpp inspect.cpp LINK Tactus::assets Tactus::import)
