# The pins of ../../environment.yml, for a Windows machine. Visual Studio's Build Tools bring the C++ library and the SDK.
name: tactus
channels:
  - conda-forge
dependencies:
  # Toolchain
  - clang=22.1.0
  - lld=22.1.0
  - llvm-tools=22.1.0
  - cmake=4.3.3
  - ninja=1.13.2
  # Engine
  - wgpu-native=27.0.4.0
  - webgpu-headers=0.0.0.2024.11.12.bac5208
  - sdl3=3.4.18
  - jolt-physics=5.5.0
  - openal-soft=1.25.2
  - glm=1.0.3
  - nlohmann_json=3.12.0
  - cli11=2.7.2
  - tracy-profiler-client=0.13.1
  # Text
  - freetype=2.14.3
  - harfbuzz=14.6.0
  - fribidi=1.0.17
  - font-ttf-roboto=3.015
  # Network
  - libboost-headers=1.91.0
  - openssl=3.6.5
  # Editor
  - imgui=1.92.8
  # Asset import
  - meshoptimizer=1.0.1
  - draco=1.5.7
  - libpng=1.6.59
  - libjpeg-turbo=3.2.0
  - libwebp=1.6.0
  - libsndfile=1.2.2
  - assimp=6.0.5
  - openexr=3.4.15
  - zstd=1.5.7
  - libdeflate=1.25
  # Tests
  - gtest=1.17.0
  - gmock=1.17.0
