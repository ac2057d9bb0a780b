# All but main, so that the tests can link it too.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
add_library(dungeon_game STATIC ${sources})
target_include_directories(dungeon_game PUBLIC ..)
target_link_libraries(dungeon_game PUBLIC Tactus::Tactus)
tactus_strict(dungeon_game)
tactus_use_precompiled(dungeon_game game_headers)

tactus_program(dungeon SOURCES main.cpp LINK dungeon_game Tactus::Tactus)
tactus_game(dungeon ASSETS assets TITLE Emberdeep)
if(TARGET Tactus::Editor)
  target_link_libraries(dungeon PRIVATE Tactus::Editor)
endif()

if(NOT EMSCRIPTEN)
  add_subdirectory(art)
  add_dependencies(dungeon_assets dungeon_art)
endif()
