#pragma once

#include <cstdint>

#include <tactus/core/math.hpp>

namespace tactus {

/// Provide it as a service in the bootstrap hook to change it. The counts are part of the game's rules: every machine
/// of a match or a replay needs the same.
struct NavSettings {
    /// If it is not empty, only the tiles that it touches, as seen from above, are built.
    Bounds bounds;
    /// For each size of agent. A tile is 27 radii wide, so these cover a square kilometre for the default size.
    std::uint32_t most_tiles = 16'384;
    std::uint32_t most_meshes = 32;
    /// How many changed tiles of each mesh a tick rebuilds.
    std::uint32_t tiles_per_tick = 2;
    /// Those with one goal share a search, and 16 times this many agents get its paths in a tick.
    std::uint32_t searches_per_tick = 32;
};

}  // namespace tactus
