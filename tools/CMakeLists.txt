file(GLOB sources CONFIGURE_DEPENDS *.cpp)
tactus_program(tactus SOURCES ${sources} LINK Tactus::Tactus Tactus::import)
