#pragma once

#include <memory>

#include <tactus/navigation/detail/tile.hpp>

namespace tactus::navigation {

/// A tile's slot in the high bits, and the polygon's index in the low ones. Slots depend on the order in which tiles
/// came, so no result may depend on the order of these.
using PolygonRef = std::uint32_t;
inline constexpr PolygonRef no_polygon = ~PolygonRef{0};
constexpr std::uint32_t slot_of(PolygonRef polygon) { return polygon >> Tile::polygon_bits; }
constexpr std::uint32_t index_of(PolygonRef polygon) { return polygon & ((1U << Tile::polygon_bits) - 1); }

/// Of a polygon or a tile.
enum class Side : std::uint8_t { front, back, low, high };

/// Where one polygon leads into another. Its ends are named as seen on the way through.
struct Portal {
    Vec2 left, right;
    PolygonRef to;
    /// That polygon's.
    float cost;
    Side side;

    /// The coordinate that varies along it.
    int axis() const { return side <= Side::back ? 0 : 1; }
};

/// A tile, with the portals out of each of its polygons.
struct JoinedTile {
    std::shared_ptr<const Tile> tile;
    /// One more than the polygons.
    std::vector<std::uint32_t> first_portal;
    std::vector<Portal> portals;
};

struct PlacedTile {
    const Tile* tile = nullptr;
    std::uint32_t slot = 0;
};

/// Two polygons are joined where their edges meet at about one height. The neighbours are by Side, and may be null.
JoinedTile join(const Grid& grid, std::shared_ptr<const Tile> tile, std::uint32_t slot,
                const std::array<PlacedTile, 4>& neighbours);

}  // namespace tactus::navigation
