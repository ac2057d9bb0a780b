add_subdirectory(pinned)
if(TACTUS_EXAMPLES AND TACTUS_PHYSICS AND TACTUS_AUDIO AND TACTUS_UI)
  tactus_tests(simulation LINK Tactus::Tactus rich_game program_runner Tactus::import draco::draco
    libjpeg-turbo::turbojpeg meshoptimizer::meshoptimizer WebP::webp zstd::libzstd_shared)
  add_dependencies(simulation_tests pinned_game robot_model tactus)
endif()
