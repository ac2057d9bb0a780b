# All but main, so that the tests can link it too.
add_library(platformer_game STATIC effects.cpp game.cpp hero.cpp level.cpp screens.cpp)
target_include_directories(platformer_game PUBLIC ..)
target_link_libraries(platformer_game PUBLIC Tactus::Tactus)
tactus_strict(platformer_game)
tactus_use_precompiled(platformer_game game_headers)

tactus_program(platformer SOURCES main.cpp LINK platformer_game Tactus::Tactus)
tactus_game(platformer ASSETS assets TITLE Fennel)
if(TARGET Tactus::Editor)
  target_link_libraries(platformer PRIVATE Tactus::Editor)
endif()

# The models, icons and sounds lie beside the level, where the editor and the cooker find them. A browser build takes
# those that a native build has made.
if(NOT EMSCRIPTEN)
  example_art(platformer fox.glb)
  add_dependencies(platformer_assets platformer_art)
endif()
