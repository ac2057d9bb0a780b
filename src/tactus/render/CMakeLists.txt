file(GLOB shaders CONFIGURE_DEPENDS shaders/*.wgsl)
set(embedded ${CMAKE_CURRENT_BINARY_DIR}/embedded_shaders.cpp)
add_custom_command(OUTPUT ${embedded}
  COMMAND ${CMAKE_COMMAND} "-DSHADERS=${shaders}" -DOUTPUT=${embedded} -P ${CMAKE_CURRENT_SOURCE_DIR}/embed_shaders.cmake
  DEPENDS ${shaders} embed_shaders.cmake VERBATIM)

tactus_module(render PUBLIC Tactus::assets Tactus::gpu Tactus::scene)
target_sources(tactus_render PRIVATE ${embedded})
