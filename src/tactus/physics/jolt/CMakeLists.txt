find_package(Jolt CONFIG REQUIRED GLOBAL)

# conda-forge's package describes a build with the debug renderer and the profiler, and holds one without.
get_target_property(jolt_headers Jolt::Jolt INTERFACE_INCLUDE_DIRECTORIES)
list(GET jolt_headers 0 jolt_headers)
file(GLOB from_conda ${jolt_headers}/../conda-meta/jolt-physics-*.json)
if(from_conda)
  set(features SHARED_LIBRARY NO_DEBUG CROSS_PLATFORM_DETERMINISTIC OBJECT_STREAM
    USE_AVX2 USE_AVX USE_SSE4_1 USE_SSE4_2 USE_LZCNT USE_TZCNT USE_F16C)
  list(TRANSFORM features PREPEND JPH_)
  set_target_properties(Jolt::Jolt PROPERTIES INTERFACE_COMPILE_DEFINITIONS "${features}")
endif()

# Apart from the rest of physics, so that Jolt's instruction set reaches no other code. As one file,
# because nearly all of the compile time goes to Jolt's headers.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(tactus_physics_jolt STATIC ${sources})
set_target_properties(tactus_physics_jolt PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
target_link_libraries(tactus_physics_jolt PRIVATE Tactus::core Jolt::Jolt)
tactus_strict(tactus_physics_jolt)
tactus_export(tactus_physics_jolt physics_jolt)

# Without Jolt's instruction set, and without the sanitizers, which start later. A shared library cannot have it.
get_target_property(jolt_flags Jolt::Jolt INTERFACE_COMPILE_OPTIONS)
if(LINUX AND jolt_flags MATCHES -mavx2)
  add_library(tactus_processor_check STATIC ../../os/posix/processor_check.cpp)
  target_compile_options(tactus_processor_check PRIVATE -march=x86-64 -fno-sanitize=all)
  target_link_options(tactus_processor_check INTERFACE
    $<$<STREQUAL:$<TARGET_PROPERTY:TYPE>,EXECUTABLE>:LINKER:--undefined=tactus_check_processor>)
  target_link_libraries(tactus_physics_jolt PRIVATE Tactus::processor_check)
  tactus_strict(tactus_processor_check)
  tactus_export(tactus_processor_check processor_check)
endif()
