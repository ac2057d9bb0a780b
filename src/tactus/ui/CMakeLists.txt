tactus_module(ui PUBLIC Tactus::render Tactus::input)
target_compile_definitions(tactus_ui INTERFACE TACTUS_UI)

foreach(shader quads triangles)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS shaders/${shader}.wgsl)
  file(READ shaders/${shader}.wgsl text)
  file(CONFIGURE OUTPUT generated/${shader}.wgsl.inc CONTENT "R\"wgsl(\${text})wgsl\"\n")
endforeach()
target_include_directories(tactus_ui PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)

if(NOT EMSCRIPTEN)
  add_subdirectory(freetype)
endif()
