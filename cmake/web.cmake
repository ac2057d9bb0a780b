include_guard(GLOBAL)
if(POLICY CMP0174)
  cmake_policy(SET CMP0174 NEW) # a game with no assets has an empty PACK
endif()

# What the engine's scripts need of a program that Emscripten links.
function(tactus_web_program target)
  target_link_options(${target} PRIVATE -sMODULARIZE -sEXPORT_ES6 -sINVOKE_RUN=0 -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=2MB
    -sFORCE_FILESYSTEM -sEXPORTED_RUNTIME_METHODS=callMain,FS,HEAPF32,HEAPF64,HEAPU32,HEAPU8,stringToNewUTF8,UTF8ToString,wasmTable${ARGN})
endfunction()

# Adds the target NAME_site, which fills site/NAME in the build folder with static files. tactus_game calls it.
function(tactus_web_game name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "PACK;TITLE" "")
  tactus_web_program(${name} ,WebGPU)
  target_link_options(${name} PRIVATE -sUSE_WEBGPU -sENVIRONMENT=web "$<$<CONFIG:MinSizeRel>:-Oz;--profiling-funcs>")

  # For test programs, which then build several times as quickly.
  target_link_options(${name} PRIVATE $<$<BOOL:$<TARGET_PROPERTY:TACTUS_ANY_SIZE>>:-O1>)

  # In a file, because no shell would pass every title on unchanged.
  set(title ${CMAKE_CURRENT_BINARY_DIR}/${name}.title)
  file(WRITE ${title} "${arg_TITLE}")
  get_target_property(no_physics ${name} TACTUS_NO_PHYSICS)
  if(TACTUS_PHYSICS AND NOT no_physics)
    set(physics --physics)
  elseif(TACTUS_PHYSICS)
    target_sources(${name} PRIVATE ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/web/no_physics.cpp)
  endif()
  if(arg_PACK)
    set(pack --pack ${arg_PACK})
  endif()

  add_custom_target(${name}_site ALL
    COMMAND ${TACTUS_WEB_TOOLS}/bin/node ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/web/site.js --program $<TARGET_FILE:${name}>
      --tools ${TACTUS_WEB_TOOLS} --title ${title} ${pack} ${physics}
      $<$<AND:$<CONFIG:MinSizeRel>,$<NOT:$<BOOL:$<TARGET_PROPERTY:${name},TACTUS_ANY_SIZE>>>>:--shrink>
      --output ${CMAKE_BINARY_DIR}/site/${name}
    COMMENT "Making site/${name}" VERBATIM COMMAND_EXPAND_LISTS)
  add_dependencies(${name}_site ${name})
endfunction()
