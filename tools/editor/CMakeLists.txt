find_package(nlohmann_json CONFIG REQUIRED)
find_library(TACTUS_IMGUI_LIBRARY imgui REQUIRED)
find_path(TACTUS_IMGUI_HEADERS imgui.h PATH_SUFFIXES imgui REQUIRED)

set(embedded "")
foreach(shader grid mask inset inspection)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS shaders/${shader}.wgsl)
  file(READ shaders/${shader}.wgsl text)
  string(APPEND embedded "constexpr std::string_view ${shader} = R\"wgsl(${text})wgsl\";\n")
endforeach()
file(CONFIGURE OUTPUT generated/shaders.inc CONTENT "\${embedded}")

tactus_module(editor_core PUBLIC Tactus::Tactus PRIVATE Tactus::freetype ${TACTUS_IMGUI_LIBRARY} nlohmann_json::nlohmann_json)
set_source_files_properties(asset_files.cpp layer_names.cpp prefabs.cpp PROPERTIES
  COMPILE_OPTIONS ${tactus_unoptimised} SKIP_PRECOMPILE_HEADERS ON SKIP_UNITY_BUILD_INCLUSION ON)
target_include_directories(tactus_editor_core PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated
  INTERFACE $<BUILD_INTERFACE:${Tactus_SOURCE_DIR}/tools>)
target_include_directories(tactus_editor_core SYSTEM PRIVATE ${TACTUS_IMGUI_HEADERS})
target_compile_definitions(tactus_editor_core INTERFACE TACTUS_EDITOR)

add_subdirectory(flag)
