find_package(OpenAL CONFIG REQUIRED GLOBAL)
tactus_module(audio PUBLIC Tactus::scene Tactus::assets PRIVATE OpenAL::OpenAL ${CMAKE_DL_LIBS})
target_compile_definitions(tactus_audio INTERFACE TACTUS_AUDIO)
