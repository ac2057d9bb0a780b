#pragma once

#include <tactus/navigation/detail/mesh.hpp>

namespace tactus::navigation {

inline constexpr float any_cost = std::numeric_limits<float>::max();

/// Where a straight walk over a mesh ends.
struct RayEnd {
    PolygonRef polygon;
    Vec2 point;
    /// Away from the edge that stopped it. It is zero if none did.
    Vec2 normal{0};

    bool is_clear() const { return normal == Vec2{0}; }
};

/// A polygon that costs more than `most_cost` stops it as a wall does.
RayEnd cast_ray(const Mesh& mesh, PolygonRef polygon, Vec2 from, Vec2 to, float most_cost = any_cost);
/// Whether a straight walk leads there, and not to a floor above or below it.
bool can_see(const Mesh& mesh, const Spot& from, Vec3 to, float most_cost = any_cost);
/// As near to `to` as it gets by sliding along the edges in its way.
RayEnd slide(const Mesh& mesh, PolygonRef polygon, Vec2 from, Vec2 to);

}  // namespace tactus::navigation
