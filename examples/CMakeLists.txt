tactus_program(input SOURCES input.cpp LINK Tactus::Tactus)
if(TACTUS_PHYSICS)
  tactus_program(physics SOURCES physics.cpp LINK Tactus::Tactus)
endif()
