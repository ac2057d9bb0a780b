name: tactus-emscripten
channels:
  - conda-forge
dependencies:
  - emscripten=4.0.9
