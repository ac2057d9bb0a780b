tactus_tests(fuzz)
set_property(TARGET fuzz_tests PROPERTY SOURCES seeds_test.cpp target.cpp)
target_include_directories(fuzz_tests PRIVATE ${PROJECT_SOURCE_DIR}/bench)

# Adds a harness to fuzz_tests and, in the fuzz preset, makes the program fuzz_<name> of it.
function(tactus_fuzzer name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LINK")
  target_sources(fuzz_tests PRIVATE ${name}.cpp ${arg_SOURCES})
  target_link_libraries(fuzz_tests PRIVATE ${arg_LINK})
  if(TACTUS_FUZZERS)
    tactus_program(fuzz_${name} SOURCES libfuzzer.cpp target.cpp ${name}.cpp ${arg_SOURCES} LINK Tactus::core ${arg_LINK})
    target_include_directories(fuzz_${name} PRIVATE .. ${PROJECT_SOURCE_DIR}/bench)
    target_compile_definitions(fuzz_${name} PRIVATE TACTUS_FUZZ_TARGET=${name})
    # Only the engine's coverage should steer the search.
    target_compile_options(fuzz_${name} PRIVATE
      -fno-sanitize-coverage=inline-8bit-counters,pc-table,trace-cmp,indirect-calls,stack-depth)
    target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  endif()
endfunction()

set(encoders draco::draco libjpeg-turbo::turbojpeg meshoptimizer::meshoptimizer WebP::webp)
tactus_fuzzer(gltf SOURCES gltf_seeds.cpp LINK Tactus::import ${encoders})
add_compile_definitions(OLD_PACK="${PROJECT_SOURCE_DIR}/tests/assets/version_1.pack")
tactus_fuzzer(image LINK Tactus::import zstd::libzstd_shared)
tactus_fuzzer(sound LINK Tactus::import)
tactus_fuzzer(pack SOURCES gltf.cpp gltf_seeds.cpp LINK Tactus::import ${encoders} zstd::libzstd_shared)
tactus_fuzzer(profile SOURCES ../control/game.cpp LINK Tactus::control)
tactus_fuzzer(replay LINK Tactus::input)
tactus_fuzzer(scene LINK Tactus::scene_files Tactus::assets GTest::gmock)
