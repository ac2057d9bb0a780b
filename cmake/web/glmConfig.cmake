# glm's headers alone. Its own package also names a native library, which a browser build refuses.
if(NOT TARGET glm::glm-header-only)
  add_library(glm::glm-header-only INTERFACE IMPORTED)
  target_include_directories(glm::glm-header-only INTERFACE ${TACTUS_WEB_TOOLS}/libraries/include)
endif()
