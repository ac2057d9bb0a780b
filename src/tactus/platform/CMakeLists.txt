if(EMSCRIPTEN)
  set_source_files_properties(desktop_window.cpp detail/sdl_input.cpp PROPERTIES HEADER_FILE_ONLY ON)
  tactus_module(platform PUBLIC Tactus::input Tactus::control)
  return()
endif()

find_package(SDL3 CONFIG REQUIRED GLOBAL)
tactus_module(platform PUBLIC Tactus::input Tactus::control PRIVATE SDL3::SDL3)
