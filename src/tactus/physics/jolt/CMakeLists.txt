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
