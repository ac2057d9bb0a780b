# Builds for the browser with the Emscripten in the project's .web-environment, which it installs on first use.
list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES TACTUS_WEB_TOOLS)
if(NOT CMAKE_SOURCE_DIR MATCHES "/CMakeFiles/")
  execute_process(COMMAND ${CMAKE_CURRENT_LIST_DIR}/tools.sh setup ${CMAKE_SOURCE_DIR} COMMAND_ERROR_IS_FATAL ANY)
  file(REAL_PATH ${CMAKE_SOURCE_DIR}/.web-environment TACTUS_WEB_TOOLS)
endif()

file(REAL_PATH ${TACTUS_WEB_TOOLS}/emscripten/bin/emcc EMSCRIPTEN_ROOT_PATH)
cmake_path(GET EMSCRIPTEN_ROOT_PATH PARENT_PATH EMSCRIPTEN_ROOT_PATH)
set(CMAKE_CROSSCOMPILING_EMULATOR ${TACTUS_WEB_TOOLS}/bin/node)
include(${EMSCRIPTEN_ROOT_PATH}/cmake/Modules/Platform/Emscripten.cmake)

# The libraries that are only headers.
list(APPEND CMAKE_FIND_ROOT_PATH ${TACTUS_WEB_TOOLS}/libraries)
set(glm_DIR ${CMAKE_CURRENT_LIST_DIR} CACHE PATH "Where glmConfig.cmake is")
set(CMAKE_HAVE_LIBC_PTHREAD ON) # as stubs: real threads need headers that many hosts cannot send
set(CMAKE_CXX_SCAN_FOR_MODULES OFF) # this Emscripten has no clang-scan-deps

# Every object of a program must agree on these. The experimental library is for std::jthread.
set(CMAKE_C_FLAGS_INIT "-fwasm-exceptions -msimd128 -Wno-version-check")
set(CMAKE_CXX_FLAGS_INIT "${CMAKE_C_FLAGS_INIT} -D_LIBCPP_ENABLE_EXPERIMENTAL")
set(CMAKE_EXE_LINKER_FLAGS_INIT "-sAUTO_NATIVE_LIBRARIES=0")
