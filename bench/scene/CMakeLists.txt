find_package(EnTT CONFIG REQUIRED)
find_path(OGRE_HEADERS OgreRoot.h PATH_SUFFIXES OGRE-Next REQUIRED)
find_library(OGRE_MAIN OgreNextMain REQUIRED)
find_library(OGRE_UNLIT OgreNextHlmsUnlit REQUIRED)
find_file(OGRE_NULL_RENDERER RenderSystem_NULL.so PATH_SUFFIXES ../lib/OGRE-Next REQUIRED)

tactus_benchmark(scene LINK Tactus::Tactus EnTT::EnTT ${OGRE_MAIN} ${OGRE_UNLIT})
target_include_directories(bench_scene SYSTEM PRIVATE ${OGRE_HEADERS} ${OGRE_HEADERS}/Hlms/Common ${OGRE_HEADERS}/Hlms/Unlit)

# Ogre wants a folder of shader templates, though its NULL renderer compiles none.
set(templates ${CMAKE_CURRENT_BINARY_DIR}/templates)
foreach(name VertexShader_vs PixelShader_ps)
  file(CONFIGURE OUTPUT ${templates}/${name}.glsl CONTENT "// empty\n")
endforeach()
target_compile_definitions(bench_scene PRIVATE OGRE_NULL_RENDERER="${OGRE_NULL_RENDERER}" OGRE_TEMPLATES="${templates}")
