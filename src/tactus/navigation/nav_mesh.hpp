#pragma once

#include <memory>
#include <optional>
#include <vector>

#include <tactus/core/function_ref.hpp>
#include <tactus/navigation/markings.hpp>

namespace tactus {

class Random;

namespace navigation {
class Mesh;
}

struct NavCorner {
    Vec3 point{0};
    /// Along the path, from its start.
    float distance = 0;
    /// How the path gets here from the corner before, and by which NavLink, if by one.
    NavMove move = NavMove::walk;
    Entity link;
    TACTUS_FIELDS(NavCorner, point, distance, move, link)

    std::string_view fault() const;
};

/// Straight from each corner to the next, as seen from above.
struct NavPath {
    /// From the start to the end, both on the mesh. There are none if the mesh is empty.
    std::vector<NavCorner> corners;
    /// If not, it ends as near to the goal as can be reached.
    bool reaches_goal = false;
    TACTUS_FIELDS(NavPath, corners, reaches_goal)

    float length() const { return corners.empty() ? 0 : corners.back().distance; }
};

struct NavHit {
    /// Where the mesh ends, and the level direction away from that edge.
    Vec3 point, normal;
};

/// Where the feet of agents of one size can be, at one moment. It never changes, is cheap to copy, and answers on any
/// thread, with the same bits on every platform. A point that is not finite is Misuse.
class NavMesh {
public:
    explicit NavMesh(std::shared_ptr<const navigation::Mesh> mesh) : mesh_(std::move(mesh)) {}

    /// Each call below first moves its points there.
    std::optional<Vec3> nearest(Vec3 point, float within = 1e9F) const;
    NavPath path(Vec3 from, Vec3 to) const;
    /// Walks straight towards `to`, whose height does not count. Nothing is returned if the way is clear.
    std::optional<NavHit> cast_ray(Vec3 from, Vec3 to) const;
    /// Evenly among the places that are joined to `from`, by floor or links, and no further from it than `within`.
    std::optional<Vec3> random_point(Random& random, Vec3 from, float within = 1e9F) const;

    std::size_t polygons() const;
    /// Visits each polygon's four corners, anticlockwise from above, and its cost.
    void each_polygon(FunctionRef<void(const std::array<Vec3, 4>& corners, float cost)> visit) const;

private:
    std::shared_ptr<const navigation::Mesh> mesh_;
};

}  // namespace tactus
