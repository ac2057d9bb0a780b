# Apart from emscripten.yml, whose package insists on a Binaryen too old to optimise its output.
name: tactus-web-libraries
channels:
  - conda-forge
dependencies:
  - binaryen=121
  - libdeflate=1.25
  # Only their headers are used.
  - glm=1.0.3
  - nlohmann_json=3.12.0
  - cli11=2.7.2
