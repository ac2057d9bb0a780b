#pragma once

#include <tactus/navigation/detail/mesh.hpp>
#include <tactus/navigation/nav_mesh.hpp>

namespace tactus::navigation {

/// The way from one polygon of a corridor into the next: a portal's two ends, or a link.
struct Gate {
    Vec2 left{0}, right{0};
    PolygonRef into = no_polygon;
    /// With its ends swapped if `reversed`.
    const Crossing* crossing = nullptr;
    bool reversed = false;
};

/// Pulls a path tight in its corridor, and keeps its memory for the next.
class Funnel {
public:
    std::vector<Gate> gates;

    void pull(const Mesh& mesh, const Spot& start, const Spot& end, std::vector<NavCorner>& corners);

private:
    /// The gates are portals.
    void pull_stretch(const Mesh& mesh, std::span<Gate> stretch, const Spot& start, const Spot& end);

    std::vector<Spot> turns_;
};

}  // namespace tactus::navigation
