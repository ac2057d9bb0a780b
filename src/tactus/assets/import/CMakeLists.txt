find_package(draco CONFIG REQUIRED GLOBAL)
find_package(libjpeg-turbo CONFIG REQUIRED GLOBAL)
find_package(nlohmann_json CONFIG REQUIRED GLOBAL)
find_package(WebP CONFIG REQUIRED GLOBAL)

tactus_module(import PUBLIC Tactus::assets PRIVATE draco::draco libjpeg-turbo::turbojpeg meshoptimizer::meshoptimizer
  nlohmann_json::nlohmann_json ${TACTUS_PNG_LIBRARY} WebP::webp)
