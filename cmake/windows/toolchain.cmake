# Builds for Windows with the MinGW in the project's .windows-environment, which it installs on first use.
list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES TACTUS_MINGW)
if(NOT CMAKE_SOURCE_DIR MATCHES "/CMakeFiles/")
  execute_process(COMMAND ${CMAKE_CURRENT_LIST_DIR}/tools.sh setup ${CMAKE_SOURCE_DIR} COMMAND_ERROR_IS_FATAL ANY)
  file(REAL_PATH ${CMAKE_SOURCE_DIR}/.windows-environment/mingw TACTUS_MINGW)
endif()

set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR AMD64)
set(CMAKE_C_COMPILER ${TACTUS_MINGW}/bin/x86_64-w64-mingw32-gcc)
set(CMAKE_CXX_COMPILER ${TACTUS_MINGW}/bin/x86_64-w64-mingw32-g++)
set(CMAKE_RC_COMPILER ${TACTUS_MINGW}/bin/x86_64-w64-mingw32-windres)

# A target that is compiled as one file has more sections than a plain object can hold.
set(CMAKE_CXX_FLAGS_INIT -Wa,-mbig-obj)
set(CMAKE_EXE_LINKER_FLAGS_INIT "-static -s")
set(CMAKE_SHARED_LINKER_FLAGS_INIT "-static -s")
