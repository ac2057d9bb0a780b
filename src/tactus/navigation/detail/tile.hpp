#pragma once

#include <tactus/navigation/detail/grid.hpp>

namespace tactus::navigation {

/// A trapezoid whose front and back edges run along x. Those of its sides that lead anywhere run along z.
struct Polygon {
    /// The z of those two edges, and the x of their ends.
    float front = 0, back = 0;
    float front_low = 0, front_high = 0, back_low = 0, back_high = 0;
    float cost = 1;
    /// The least and the greatest height.
    float bottom = 0, top = 0;
    /// Unless those are equal, the tile has a grid of its heights, from `origin` and with `density` samples a metre.
    std::uint32_t first_height = 0;
    std::uint8_t columns = 0, rows = 0;
    Vec2 origin{0}, density{0};
    TACTUS_FIELDS(Polygon, front, back, front_low, front_high, back_low, back_high, cost, bottom, top, first_height,
                  columns, rows, origin, density)

    float low_x() const { return std::min(front_low, back_low); }
    float high_x() const { return std::max(front_high, back_high); }
    float area() const { return (back - front) * (front_high - front_low + back_high - back_low) / 2; }
    /// The x of both sides.
    Vec2 ends_at(float z) const {
        const float share = (z - front) / (back - front);
        return {front_low + (back_low - front_low) * share, front_high + (back_high - front_high) * share};
    }
    bool contains(Vec2 point) const {
        if (point.y < front || point.y > back) return false;
        const Vec2 ends = ends_at(point.y);
        return point.x >= ends.x && point.x <= ends.y;
    }
    Vec2 nearest(Vec2 point) const;
};

/// Between the four samples around `place`, in a grid of at least one that has `columns` to a row.
float interpolate(const float* samples, int columns, int rows, Vec2 place);

/// The sums of the digests of a tile's parts.
struct TileDigest {
    std::uint64_t fixed = 0, movable = 0;
    TACTUS_FIELDS(TileDigest, fixed, movable)

    friend auto operator<=>(const TileDigest&, const TileDigest&) = default;
};

/// One square of a mesh, on all its floors. It follows from its parts alone.
struct Tile {
    static constexpr int polygon_bits = 14;

    TileKey key;
    TileDigest digest;
    std::vector<Polygon> polygons;
    std::vector<float> heights;
    TACTUS_FIELDS(Tile, key, digest, polygons, heights)

    float height_at(const Polygon& polygon, Vec2 point) const {
        if (polygon.columns == 0) return polygon.top;
        return interpolate(&heights[polygon.first_height], polygon.columns, polygon.rows,
                           (point - polygon.origin) * polygon.density);
    }
    /// Whether one that came from outside is safe to use.
    bool fits(const Grid& grid) const;
};

}  // namespace tactus::navigation
