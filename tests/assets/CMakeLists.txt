# The tests encode their own files, with the libraries that the importers decode them with.
tactus_tests(assets THREADED LINK allocation_counter Tactus::assets Tactus::import draco::draco libjpeg-turbo::turbojpeg
  meshoptimizer::meshoptimizer OpenEXR::OpenEXR WebP::webp zstd::libzstd_shared ${TACTUS_PNG_LIBRARY})
target_compile_definitions(assets_tests PRIVATE OLD_PACK="${CMAKE_CURRENT_SOURCE_DIR}/version_1.pack")
