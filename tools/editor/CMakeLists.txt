find_package(nlohmann_json CONFIG REQUIRED)
find_library(TACTUS_IMGUI_LIBRARY imgui REQUIRED)
find_path(TACTUS_IMGUI_HEADERS imgui.h PATH_SUFFIXES imgui REQUIRED)

tactus_module(editor_core PUBLIC Tactus::Tactus PRIVATE Tactus::freetype ${TACTUS_IMGUI_LIBRARY} nlohmann_json::nlohmann_json)
set_source_files_properties(asset_files.cpp layer_names.cpp prefabs.cpp PROPERTIES
  COMPILE_OPTIONS ${tactus_unoptimised} SKIP_PRECOMPILE_HEADERS ON SKIP_UNITY_BUILD_INCLUSION ON)
tactus_embed_shaders(tactus_editor_core tactus::editor::embedded)
target_include_directories(tactus_editor_core INTERFACE $<BUILD_INTERFACE:${Tactus_SOURCE_DIR}/tools>)
target_include_directories(tactus_editor_core SYSTEM PRIVATE ${TACTUS_IMGUI_HEADERS})
target_compile_definitions(tactus_editor_core INTERFACE TACTUS_EDITOR)

add_subdirectory(flag)
