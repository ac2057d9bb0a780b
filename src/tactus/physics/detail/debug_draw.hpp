#pragma once

#include <tactus/physics/detail/registry.hpp>
#include <tactus/scene/debug_lines.hpp>

namespace tactus::physics {

/// Outlines what the simulation holds, as of the latest tick.
void draw(const Registry& registry, const Simulation& simulation, DebugLines& lines);

}  // namespace tactus::physics
