find_package(assimp CONFIG REQUIRED GLOBAL)
find_package(draco CONFIG REQUIRED GLOBAL)
find_package(nlohmann_json CONFIG REQUIRED GLOBAL)
find_package(OpenEXR CONFIG REQUIRED GLOBAL)
find_package(zstd CONFIG REQUIRED GLOBAL)

tactus_module(import PUBLIC Tactus::assets PRIVATE assimp::assimp draco::draco libdeflate::libdeflate_shared
  meshoptimizer::meshoptimizer nlohmann_json::nlohmann_json OpenEXR::OpenEXR zstd::libzstd_shared)

# A pack names the code and the libraries that cooked it, so that nothing in it is kept once those have changed.
file(GLOB_RECURSE recipe ${Tactus_SOURCE_DIR}/src/tactus/assets/*.?pp)
list(APPEND recipe ${Tactus_SOURCE_DIR}/environment.yml)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${recipe})
set(digest "")
foreach(file IN LISTS recipe)
  file(MD5 ${file} part)
  string(MD5 digest ${digest}${part})
endforeach()
set_source_files_properties(cook.cpp PROPERTIES COMPILE_DEFINITIONS TACTUS_COOK="${Tactus_VERSION}-${digest}")

if(TACTUS_AUDIO)
  target_link_libraries(tactus_import PRIVATE ${TACTUS_SNDFILE_LIBRARY})
  target_compile_definitions(tactus_import PRIVATE TACTUS_AUDIO)
else()
  set_source_files_properties(detail/cook_sound.cpp PROPERTIES HEADER_FILE_ONLY ON)
endif()
