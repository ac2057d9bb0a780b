#pragma once

#include <tactus/navigation/detail/mesh.hpp>

namespace tactus {
class Random;
}

namespace tactus::navigation {

/// The parts of a mesh that portals and links join, whichever way the links lead. They tell at once that most goals
/// which cannot be reached are so.
class Islands {
public:
    explicit Islands(const Mesh& mesh);

    std::uint32_t of(PolygonRef polygon) const { return island_of_[mesh_.number(polygon)]; }
    std::span<const PolygonRef> polygons(std::uint32_t island) const {
        return std::span(polygons_).subspan(first_[island], first_[island + 1] - first_[island]);
    }
    /// As NavMesh has it.
    Spot random_spot(Random& random, const Spot& from, float within) const;

private:
    const Mesh& mesh_;
    std::vector<std::uint32_t> island_of_, first_;
    /// Island by island, and for each the area of its island up to its end.
    std::vector<PolygonRef> polygons_;
    std::vector<float> areas_;
};

}  // namespace tactus::navigation
