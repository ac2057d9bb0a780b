if(TACTUS_UI)
  tactus_tests(ui LINK Tactus::Tactus allocation_counter)
  # A font with Arabic and Hebrew, which the built-in one lacks. Without it the tests of fallback are skipped.
  cmake_path(GET TACTUS_FONT_Regular PARENT_PATH fonts)
  find_file(TACTUS_FALLBACK_FONT DejaVuSans.ttf HINTS ${fonts} PATHS /usr/share/fonts/truetype/dejavu)
  target_compile_definitions(ui_tests PRIVATE TACTUS_FALLBACK_FONT="${TACTUS_FALLBACK_FONT}")
endif()
