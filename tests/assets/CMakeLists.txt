# The tests encode their own files, with the libraries that the importers decode them with.
tactus_tests(assets THREADED LINK allocation_counter Tactus::assets Tactus::import draco::draco libjpeg-turbo::turbojpeg
  meshoptimizer::meshoptimizer OpenEXR::OpenEXR WebP::webp ${TACTUS_PNG_LIBRARY})
