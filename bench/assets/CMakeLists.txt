tactus_benchmark(assets LINK Tactus::import)
target_include_directories(bench_assets PRIVATE ${Tactus_SOURCE_DIR}/tests) # for writing glTF
