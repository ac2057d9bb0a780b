// A point counts as on a floor from a step below it to half the agent's height above, so that one in the middle of a
// body, or on stairs, finds the floor under it.
#pragma once

#include <tactus/navigation/detail/mesh.hpp>

namespace tactus::navigation {

inline constexpr float any_distance = 1e18F;

Spot nearest(const Mesh& mesh, Vec3 point, float within = any_distance);
Spot nearest_among(const Mesh& mesh, std::span<const PolygonRef> polygons, Vec3 point);
/// Whether an agent there is as good as at the goal, which may be against a wall or in the air.
bool is_at(const Mesh& mesh, Vec3 spot, Vec3 goal);

}  // namespace tactus::navigation
