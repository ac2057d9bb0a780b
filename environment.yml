name: tactus
channels:
  - conda-forge
dependencies:
  # Toolchain
  - gcc_linux-64=15.2.0
  - gxx_linux-64=15.2.0
  - sysroot_linux-64=2.28
  - clang-tools=22.1.0
  - clangxx=22.1.0
  - compiler-rt=22.1.0
  - cmake=4.3.3
  - ninja=1.13.2
  - ccache=4.13.6
  - mold=2.40.4
  # Engine
  - wgpu-native=27.0.4.0
  - webgpu-headers=0.0.0.2024.11.12.bac5208
  - mesa-lavapipe=26.2.3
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
  # Tests and benchmarks
  - gtest=1.17.0
  - gmock=1.17.0
  - entt=3.16.0
  - ogre-next=2.3.3
