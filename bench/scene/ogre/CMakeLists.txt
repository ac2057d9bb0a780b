find_path(OGRE_HEADERS OgreRoot.h PATH_SUFFIXES OGRE-Next REQUIRED)
find_library(OGRE_MAIN OgreNextMain REQUIRED)
find_library(OGRE_UNLIT OgreNextHlmsUnlit REQUIRED)
find_file(OGRE_NULL_RENDERER RenderSystem_NULL.so PATH_SUFFIXES ../lib/OGRE-Next REQUIRED)

# Ogre's headers use a vector of an incomplete type, which Clang refuses from C++20 on.
add_library(bench_ogre STATIC ogre_cubes.cpp)
tactus_strict(bench_ogre)
set_source_files_properties(ogre_cubes.cpp PROPERTIES COMPILE_OPTIONS -std=c++17)
target_link_libraries(bench_ogre PRIVATE tactus_math ${OGRE_MAIN} ${OGRE_UNLIT})
target_include_directories(bench_ogre SYSTEM PRIVATE ${OGRE_HEADERS} ${OGRE_HEADERS}/Hlms/Common ${OGRE_HEADERS}/Hlms/Unlit)

# Ogre wants a folder of shader templates, though its NULL renderer compiles none.
set(templates ${CMAKE_CURRENT_BINARY_DIR}/templates)
foreach(name VertexShader_vs PixelShader_ps)
  file(CONFIGURE OUTPUT ${templates}/${name}.glsl CONTENT "// empty\n")
endforeach()
target_compile_definitions(bench_ogre PRIVATE OGRE_NULL_RENDERER="${OGRE_NULL_RENDERER}" OGRE_TEMPLATES="${templates}")
