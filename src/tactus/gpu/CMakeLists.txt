if(EMSCRIPTEN)
  tactus_module(gpu PUBLIC Tactus::core)
  target_include_directories(tactus_gpu PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/web/include>)
  return()
endif()

find_library(TACTUS_WGPU_LIBRARY wgpu_native REQUIRED)
find_path(TACTUS_WGPU_INCLUDE wgpu.h PATH_SUFFIXES webgpu REQUIRED)
find_file(TACTUS_LAVAPIPE lvp_icd.${CMAKE_SYSTEM_PROCESSOR}.json PATH_SUFFIXES share/vulkan/icd.d
  DOC "The Vulkan driver to fall back on where there is no GPU")

tactus_module(gpu PUBLIC Tactus::core ${TACTUS_WGPU_LIBRARY})
target_include_directories(tactus_gpu SYSTEM PUBLIC $<BUILD_INTERFACE:${TACTUS_WGPU_INCLUDE}>)
if(TACTUS_LAVAPIPE)
  set_property(SOURCE detail/adapter.cpp APPEND PROPERTY COMPILE_DEFINITIONS TACTUS_LAVAPIPE="${TACTUS_LAVAPIPE}")
endif()
