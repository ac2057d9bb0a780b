# The script of a game's NAME_ship target: fills FOLDER with PROGRAM as NAME, its libraries, its PACK and the licences.
cmake_minimum_required(VERSION 3.29)
include(${CMAKE_CURRENT_LIST_DIR}/bundle.cmake)

file(REMOVE_RECURSE "${FOLDER}")
file(MAKE_DIRECTORY "${FOLDER}")
tactus_bundle("${PROGRAM}" "${FOLDER}/lib" "${FOLDER}/licences")
file(COPY_FILE "${PROGRAM}" "${FOLDER}/${NAME}")
file(RPATH_SET FILE "${FOLDER}/${NAME}" NEW_RPATH $ORIGIN/lib)
tactus_strip("${FOLDER}/${NAME}")
if(PACK)
  file(COPY_FILE "${PACK}" "${FOLDER}/assets.pack")
endif()
message("${FOLDER} is ready to ship")
