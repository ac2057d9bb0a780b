#pragma once

#include <tactus/ecs/world.hpp>

namespace tactus::bench {

struct BareResult {
    double pass_ms;
    std::uint64_t triangles;
};

/// Draws the cubes that the camera sees with the engine's lit shader and nothing else of its renderer: they are culled
/// and packed beforehand, and drawn by one direct call. Gives the median GPU time of the pass.
BareResult draw_cubes_bare(World& world, int frames);

}  // namespace tactus::bench
