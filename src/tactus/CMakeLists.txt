# Lowest first: a module includes only those above it in this list.
add_subdirectory(control)
add_subdirectory(os)
add_subdirectory(core)
add_subdirectory(ecs)
add_subdirectory(frame)
add_subdirectory(assets)
add_subdirectory(scene)
add_subdirectory(scene_files)
add_subdirectory(input)
add_subdirectory(gpu)
if(TACTUS_PHYSICS)
  add_subdirectory(physics)
  add_subdirectory(navigation)
endif()
if(TACTUS_AUDIO)
  add_subdirectory(audio)
endif()
add_subdirectory(animation)
add_subdirectory(simulation)
add_subdirectory(render)
if(TACTUS_UI)
  add_subdirectory(ui)
endif()
add_subdirectory(platform)
add_subdirectory(app)
add_subdirectory(net)
add_subdirectory(sockets)
add_subdirectory(online)

add_library(tactus_instances STATIC instances.cpp)
target_link_libraries(tactus_instances PUBLIC Tactus::app)
tactus_strict(tactus_instances)
tactus_export(tactus_instances instances)

# What a game links.
add_library(tactus_engine INTERFACE)
if(LINUX)
  # Otherwise mold gives shared libraries the std::string members of the first archive that has them, and links all that
  # goes with it, such as the sockets into a game that is never online.
  target_link_libraries(tactus_engine INTERFACE stdc++)
endif()
target_link_libraries(tactus_engine INTERFACE Tactus::instances Tactus::app Tactus::online)
tactus_export(tactus_engine Tactus)

# A page's download matters more than speed, but for the modules that loop over every object in every frame.
if(EMSCRIPTEN)
  foreach(module app assets audio control_objects core frame gpu input net online os physics render scene_files simulation
      sockets ui)
    if(TARGET tactus_${module})
      target_compile_options(tactus_${module} PRIVATE $<$<CONFIG:MinSizeRel>:-Oz>)
    endif()
  endforeach()
  # What those others do only while something is loaded, saved or set up.
  foreach(source animation/animation_plugin animation/saved_tweens animation/detail/retarget animation/detail/rig
      animation/detail/rig_library ecs/description ecs/detail/archetype_graph ecs/detail/bytes ecs/detail/storage_image)
    string(REGEX MATCH "^[a-z]+" module ${source})
    set_source_files_properties(${source}.cpp DIRECTORY ${module} PROPERTIES
      COMPILE_OPTIONS $<$<CONFIG:MinSizeRel>:-Oz> SKIP_PRECOMPILE_HEADERS ON SKIP_UNITY_BUILD_INCLUSION ON)
  endforeach()
  # No game holds their polymorphic objects, and the names of those types are long.
  foreach(module physics scene_files ui)
    if(TARGET tactus_${module})
      target_compile_options(tactus_${module} PRIVATE -fno-rtti)
      set_target_properties(tactus_${module} PROPERTIES DISABLE_PRECOMPILE_HEADERS ON)
    endif()
  endforeach()
endif()
