if(TACTUS_AUDIO)
  # The tests encode their own files.
  tactus_tests(audio THREADED LINK Tactus::Tactus Tactus::import allocation_counter ${TACTUS_SNDFILE_LIBRARY})
endif()
