# conda-forge builds its Windows libraries with MSVC's ABI, which MinGW cannot link. So a cross build takes only their
# headers, from the Linux environment, and compiles programs without linking or running them. tests/windows links
# those that need no library.
set(CMAKE_CXX_LINKER_LAUNCHER ${CMAKE_COMMAND} -E true)
set(CMAKE_CROSSCOMPILING_EMULATOR ${CMAKE_COMMAND} -E true)

file(REAL_PATH ${CMAKE_SOURCE_DIR}/.environment linux_environment)
list(APPEND CMAKE_INCLUDE_PATH ${linux_environment}/include ${linux_environment}/fonts)

function(tactus_headers_as target)
  if(NOT TARGET ${target})
    add_library(${target} INTERFACE IMPORTED GLOBAL)
    target_include_directories(${target} INTERFACE ${linux_environment}/include)
  endif()
endfunction()

# Libraries that are found by their file.
tactus_headers_as(absent_library)
foreach(library CRYPTO FREETYPE FRIBIDI HARFBUZZ IMGUI PNG SNDFILE SSL WGPU)
  set(TACTUS_${library}_LIBRARY absent_library)
endforeach()

# Packages, by the targets that they would give.
foreach(target assimp::assimp CLI11::CLI11 draco::draco glm::glm-header-only Jolt::Jolt libdeflate::libdeflate_shared
    libjpeg-turbo::turbojpeg meshoptimizer::meshoptimizer nlohmann_json::nlohmann_json OpenAL::OpenAL
    OpenEXR::OpenEXR SDL3::SDL3 WebP::webp zstd::libzstd_shared)
  tactus_headers_as(${target})
endforeach()
target_include_directories(OpenEXR::OpenEXR INTERFACE ${linux_environment}/include/Imath ${linux_environment}/include/OpenEXR)
target_compile_options(Jolt::Jolt INTERFACE -mavx2 -mbmi -mpopcnt -mlzcnt -mf16c)

macro(tactus_provide_package method package)
  if(${package} STREQUAL GTest)
    # Debian's sources, whose headers must come before those of the environment's other version.
    set(INSTALL_GTEST OFF CACHE BOOL "")
    set(CMAKE_POLICY_VERSION_MINIMUM 3.10)
    add_subdirectory(/usr/src/googletest googletest EXCLUDE_FROM_ALL SYSTEM)
    include_directories(BEFORE SYSTEM /usr/src/googletest/googletest/include /usr/src/googletest/googlemock/include)
  endif()
  if(NOT ${package} STREQUAL Threads)
    set(${package}_FOUND TRUE)
  endif()
endmacro()
cmake_language(SET_DEPENDENCY_PROVIDER tactus_provide_package SUPPORTED_METHODS FIND_PACKAGE)
