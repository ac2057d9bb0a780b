add_library(art_kit STATIC clay.cpp facets.cpp formats.cpp puppet.cpp tape.cpp)
target_include_directories(art_kit PUBLIC ..)
target_link_libraries(art_kit PUBLIC Tactus::assets)
tactus_strict(art_kit)
tactus_use_precompiled(art_kit tactus_headers)

# Makes the program make_GAME_assets from GAME/art/, which defines `art::collection`, and the target GAME_art, which
# runs it to fill GAME/assets/generated/. `witness` is one of the files it writes, whose age stands for all of them.
function(example_art game witness)
  cmake_path(SET folder NORMALIZE ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../${game})
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/art/*.cpp)
  tactus_program(make_${game}_assets SOURCES ${sources} ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/main.cpp LINK art_kit)
  set(generated ${folder}/assets/generated)
  add_custom_command(OUTPUT ${generated}/${witness} COMMAND make_${game}_assets ${generated}
    DEPENDS make_${game}_assets VERBATIM)
  add_custom_target(${game}_art DEPENDS ${generated}/${witness})
endfunction()
