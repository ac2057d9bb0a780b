include_guard(GLOBAL)

# The build type Quick is for working on a game. The engine's libraries stay as optimised as they are. GCC would spend a
# tenth of its time collecting garbage.
if(CMAKE_BUILD_TYPE STREQUAL Quick AND NOT CMAKE_CXX_FLAGS_QUICK AND NOT MSVC)
  set(CMAKE_CXX_FLAGS_QUICK "-Og -pipe --param=ggc-min-heapsize=1048576" CACHE STRING "Flags of the Quick build" FORCE)
endif()

# tactus_game(NAME [SOURCES file...] [ASSETS folder] [TITLE text] [NO_PHYSICS])
#
# Declares a game: the program NAME, which is made from SOURCES and linked to Tactus unless it exists already. It adds
#   NAME_assets   does nothing itself; give it the dependencies that generate files in the folder
#   NAME_pack     cooks the folder into NAME.pack
#   NAME_ship     fills ship/NAME in the build folder with all that the game needs on another machine
# In a browser build, NAME is a site with the title TITLE, and NO_PHYSICS leaves the physics engine out of it.
function(tactus_game name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "NO_PHYSICS" "ASSETS;TITLE" "SOURCES")
  if(arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "tactus_game(${name}): '${arg_UNPARSED_ARGUMENTS}' was not expected")
  endif()
  if(NOT TARGET ${name})
    add_executable(${name})
    target_link_libraries(${name} PRIVATE Tactus::Tactus)
  endif()
  target_sources(${name} PRIVATE ${arg_SOURCES})
  set_target_properties(${name} PROPERTIES TACTUS_NO_PHYSICS ${arg_NO_PHYSICS})

  set(pack "")
  if(DEFINED arg_ASSETS)
    cmake_path(ABSOLUTE_PATH arg_ASSETS NORMALIZE OUTPUT_VARIABLE folder)
    set(pack ${CMAKE_CURRENT_BINARY_DIR}/${name}.pack)
    _tactus_add_pack(${name} "${folder}" "${pack}")
  endif()

  if(EMSCRIPTEN)
    if(pack)
      add_dependencies(${name} ${name}_pack)
    endif()
    if(NOT DEFINED arg_TITLE)
      set(arg_TITLE ${name})
    endif()
    include(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/web.cmake)
    tactus_web_game(${name} PACK "${pack}" TITLE "${arg_TITLE}")
    return()
  endif()

  if(CMAKE_BUILD_TYPE STREQUAL Quick)
    target_precompile_headers(${name} PRIVATE "$<$<COMPILE_LANGUAGE:CXX>:<map$<ANGLE-R>;<set$<ANGLE-R>;<tactus/tactus.hpp$<ANGLE-R>>")
    find_program(TACTUS_MOLD mold)
    if(TACTUS_MOLD AND NOT CMAKE_LINKER_TYPE)
      set_target_properties(${name} PROPERTIES LINKER_TYPE MOLD)
    endif()
  endif()
  if(pack)
    # Through this link the program finds the folder from any working directory, and reloads what is edited there.
    add_custom_command(TARGET ${name} POST_BUILD VERBATIM
      COMMAND ${CMAKE_COMMAND} -E create_symlink "${folder}" $<TARGET_FILE:${name}>.assets)
    add_dependencies(${name} ${name}_assets)
  endif()
  # Later, so that it sees the libraries that the rest of the folder's script gives the game.
  cmake_language(EVAL CODE "cmake_language(DEFER CALL _tactus_add_shipping ${name} [==[${pack}]==])")
endfunction()

function(_tactus_add_pack name folder pack)
  set(cooker Tactus::tactus-pack)
  if(EMSCRIPTEN)
    find_program(TACTUS_PACK_PROGRAM tactus-pack REQUIRED NO_CMAKE_FIND_ROOT_PATH DOC "A tactus-pack for this machine")
    set(cooker ${TACTUS_PACK_PROGRAM})
  endif()
  add_custom_target(${name}_assets)
  # It always runs, since the cooker knows best what has changed. It leaves a pack that is up to date untouched.
  add_custom_target(${name}_pack COMMAND ${cooker} "${folder}" --output "${pack}" BYPRODUCTS "${pack}"
    COMMENT "Cooking the assets of ${name}" USES_TERMINAL VERBATIM)
  add_dependencies(${name}_pack ${name}_assets)
endfunction()

# The game's objects are linked a second time, without the importers and the editor.
function(_tactus_add_shipping name pack)
  set(shipped ${name}_shipped)
  add_executable(${shipped} EXCLUDE_FROM_ALL $<TARGET_OBJECTS:${name}>)
  add_dependencies(${shipped} ${name})
  foreach(property LINK_LIBRARIES LINK_OPTIONS LINK_DIRECTORIES LINK_FLAGS INTERPROCEDURAL_OPTIMIZATION)
    get_property(value TARGET ${name} PROPERTY ${property})
    list(TRANSFORM value REPLACE "^Tactus::Editor$" Tactus::Tactus)
    set_property(TARGET ${shipped} PROPERTY ${property} "${value}")
  endforeach()
  set_target_properties(${shipped} PROPERTIES TACTUS_NO_IMPORTERS ON LINKER_LANGUAGE CXX BUILD_RPATH $ORIGIN/lib
    RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles)
  # The old kind of search path also serves the libraries' own libraries.
  target_link_options(${shipped} PRIVATE $<$<PLATFORM_ID:Linux>:LINKER:--disable-new-dtags>)

  add_custom_target(${name}_ship VERBATIM USES_TERMINAL COMMENT "Shipping ${name}"
    COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:${shipped}> -DNAME=$<TARGET_FILE_NAME:${name}> "-DPACK=${pack}"
      "-DFOLDER=${CMAKE_BINARY_DIR}/ship/${name}" "-DCMAKE_STRIP=${CMAKE_STRIP}" "-DCMAKE_OBJDUMP=${CMAKE_OBJDUMP}"
      "-DENVIRONMENT=$ENV{CONDA_PREFIX}" "-DDLLS=$<TARGET_RUNTIME_DLLS:${shipped}>"
      -P ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/ship.cmake)
  if(pack)
    add_dependencies(${name}_ship ${name}_pack)
  endif()
endfunction()
