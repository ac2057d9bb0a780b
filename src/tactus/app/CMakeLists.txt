find_package(nlohmann_json CONFIG REQUIRED)
find_package(CLI11 CONFIG REQUIRED)
tactus_module(app
  PUBLIC Tactus::scene_files Tactus::assets Tactus::gpu Tactus::animation Tactus::simulation Tactus::render Tactus::platform
  PRIVATE nlohmann_json::nlohmann_json CLI11::CLI11)
if(TACTUS_PHYSICS)
  target_link_libraries(tactus_app PUBLIC Tactus::physics Tactus::navigation)
endif()
if(TACTUS_AUDIO)
  target_link_libraries(tactus_app PUBLIC Tactus::audio)
endif()
# Both define standard_importers. The property is that of the program that is being linked.
set(packs_only $<OR:$<PLATFORM_ID:Emscripten>,$<BOOL:$<TARGET_PROPERTY:TACTUS_NO_IMPORTERS>>>)
target_link_libraries(tactus_app INTERFACE $<LINK_ONLY:Tactus::$<${packs_only}:no_>import>)
if(TACTUS_UI)
  target_link_libraries(tactus_app PUBLIC Tactus::ui)
endif()
if(TARGET Tactus::freetype)
  target_link_libraries(tactus_app PRIVATE Tactus::freetype)
endif()

# These run once, and their libraries take long to optimise. In a browser it is their size that counts.
set_source_files_properties(detail/command_line.cpp detail/preferences_file.cpp detail/report.cpp PROPERTIES
  COMPILE_OPTIONS $<IF:$<PLATFORM_ID:Emscripten>,-Oz,${tactus_unoptimised}> SKIP_PRECOMPILE_HEADERS ON SKIP_UNITY_BUILD_INCLUSION ON)
