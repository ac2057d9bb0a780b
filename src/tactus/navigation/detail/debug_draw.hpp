#pragma once

#include <tactus/navigation/detail/meshes.hpp>

namespace tactus::navigation {

/// Adds the meshes that are in use, or else the default one, and the agents' paths to the DebugLines.
void draw(World& world, Meshes& meshes);

}  // namespace tactus::navigation
