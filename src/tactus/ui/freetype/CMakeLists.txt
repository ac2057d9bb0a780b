find_library(TACTUS_FREETYPE_LIBRARY freetype REQUIRED)
find_path(TACTUS_FREETYPE_HEADERS ft2build.h PATH_SUFFIXES freetype2 REQUIRED)
find_library(TACTUS_HARFBUZZ_LIBRARY harfbuzz REQUIRED)
find_path(TACTUS_HARFBUZZ_HEADERS hb.h PATH_SUFFIXES harfbuzz REQUIRED)

tactus_module(freetype PUBLIC Tactus::core PRIVATE ${TACTUS_FREETYPE_LIBRARY} ${TACTUS_HARFBUZZ_LIBRARY})
target_include_directories(tactus_freetype SYSTEM PRIVATE ${TACTUS_FREETYPE_HEADERS} ${TACTUS_HARFBUZZ_HEADERS})

# The built-in font, as string literals. Set TACTUS_FONT_Regular and TACTUS_FONT_Bold for another.
cmake_path(GET TACTUS_FREETYPE_LIBRARY PARENT_PATH libraries)
foreach(weight Regular Bold)
  find_file(TACTUS_FONT_${weight} Roboto-${weight}.ttf HINTS ${libraries}/../fonts
    PATHS /usr/share/fonts/truetype/roboto/unhinted/RobotoTTF /usr/share/fonts/google-roboto /usr/share/fonts/TTF REQUIRED)
  file(READ ${TACTUS_FONT_${weight}} bytes HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
  file(CONFIGURE OUTPUT generated/font_${weight}.inc CONTENT "\"\${bytes}\"\n")
endforeach()
target_include_directories(tactus_freetype PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
