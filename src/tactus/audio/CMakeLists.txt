tactus_module(audio PUBLIC Tactus::scene Tactus::assets)
target_compile_definitions(tactus_audio INTERFACE TACTUS_AUDIO)
if(EMSCRIPTEN)
  set_source_files_properties(desktop_audio_device.cpp loopback_audio_device.cpp detail/mixer.cpp detail/openal.cpp
    PROPERTIES HEADER_FILE_ONLY ON)
else()
  find_package(OpenAL CONFIG REQUIRED GLOBAL)
  target_link_libraries(tactus_audio PRIVATE OpenAL::OpenAL)
endif()
