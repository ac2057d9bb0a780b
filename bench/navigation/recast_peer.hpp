// Recast and Detour, set up as their own demo has them, with Tactus's cell and its default agent.
#pragma once

#include <memory>
#include <optional>
#include <span>

#include <DetourCrowd.h>

#include <tactus/physics/shape.hpp>

namespace tactus::bench {

struct TriangleSoup {
    /// Of boxes and meshes.
    explicit TriangleSoup(std::span<const Shape> shapes);

    std::vector<Vec3> points;
    std::vector<int> indices;
};

class RecastMesh {
public:
    /// Watershed regions give the best polygons, and monotone ones are the quickest to find.
    enum class Regions { watershed, monotone };

    RecastMesh(const TriangleSoup& soup, Regions regions);

    int polygons() const { return polygons_; }
    bool has_floor_at(Vec3 point) const;
    /// Its length, and whether it reaches the goal.
    std::pair<float, bool> path(Vec3 from, Vec3 to);

private:
    friend class DetourCrowd;

    std::shared_ptr<dtNavMesh> mesh_;
    std::shared_ptr<dtNavMeshQuery> query_;
    int polygons_ = 0;
    std::vector<unsigned> corridor_;
    std::vector<Vec3> corners_;
};

/// With the demo's steering, and its medium quality of avoidance.
class DetourCrowd {
public:
    DetourCrowd(const RecastMesh& mesh, std::span<const Vec3> starts, std::span<const Vec3> goals);

    void step(float seconds);
    Vec3 position(std::size_t agent) const;

private:
    std::shared_ptr<dtCrowd> crowd_;
};

}  // namespace tactus::bench
