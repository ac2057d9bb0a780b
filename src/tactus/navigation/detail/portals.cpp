#include <tactus/navigation/detail/portals.hpp>

namespace tactus::navigation {
namespace {

struct Edge {
    Side side;
    /// The line that it lies on, and its ends along that.
    float line, from, to;
    PolygonRef polygon;
    const Tile* tile;
};

std::optional<Edge> edge_of(const PlacedTile& placed, std::uint32_t index, Side side) {
    const Polygon& polygon = placed.tile->polygons[index];
    const auto edge = [&](float line, float from, float to) {
        return Edge{side, line, from, to, placed.slot << Tile::polygon_bits | index, placed.tile};
    };
    if (side == Side::front) return edge(polygon.front, polygon.front_low, polygon.front_high);
    if (side == Side::back) return edge(polygon.back, polygon.back_low, polygon.back_high);
    const float x = side == Side::low ? polygon.front_low : polygon.front_high;
    if (x != (side == Side::low ? polygon.back_low : polygon.back_high)) return std::nullopt;
    return edge(x, polygon.front, polygon.back);
}

Side opposite(Side side) { return static_cast<Side>(static_cast<int>(side) ^ 1); }

std::optional<Portal> portal_between(const Grid& grid, const Edge& own, const Edge& other) {
    const float from = std::max(own.from, other.from), to = std::min(own.to, other.to);
    if (to - from < grid.cell / 8) return std::nullopt;
    const auto point = [&](float along) {
        return own.side <= Side::back ? Vec2{along, own.line} : Vec2{own.line, along};
    };
    const Polygon &here = own.tile->polygons[index_of(own.polygon)],
                  &there = other.tile->polygons[index_of(other.polygon)];
    const Vec2 middle = point((from + to) / 2);
    if (std::abs(own.tile->height_at(here, middle) - other.tile->height_at(there, middle)) > grid.climb())
        return std::nullopt;
    const bool from_is_left = own.side == Side::back || own.side == Side::low;
    return Portal{point(from_is_left ? from : to), point(from_is_left ? to : from), other.polygon, there.cost,
                  own.side};
}

}  // namespace

JoinedTile join(const Grid& grid, std::shared_ptr<const Tile> tile, std::uint32_t slot,
                const std::array<PlacedTile, 4>& neighbours) {
    constexpr std::array sides{Side::front, Side::back, Side::low, Side::high};
    const PlacedTile own{tile.get(), slot};
    const Vec2 low = grid.corner_of(tile->key), high = grid.corner_of({tile->key.z + 1, tile->key.x + 1});
    const std::array borders{low.y, high.y, low.x, high.x};

    std::vector<Edge> edges;
    for (const Side side : sides) {
        const auto number = static_cast<std::size_t>(side);
        for (std::uint32_t index = 0; index < tile->polygons.size(); ++index) {
            if (const std::optional<Edge> edge = edge_of(own, index, side)) edges.push_back(*edge);
        }
        for (std::uint32_t index = 0; neighbours[number].tile && index < neighbours[number].tile->polygons.size();
             ++index) {
            const std::optional<Edge> edge = edge_of(neighbours[number], index, opposite(side));
            if (edge && edge->line == borders[number]) edges.push_back(*edge);
        }
    }
    const auto line_of = [](const Edge& edge) { return std::pair(edge.side, edge.line); };
    std::ranges::stable_sort(edges, {}, line_of);

    JoinedTile joined;
    for (std::uint32_t index = 0; index < tile->polygons.size(); ++index) {
        joined.first_portal.push_back(static_cast<std::uint32_t>(joined.portals.size()));
        for (const Side side : sides) {
            const std::optional<Edge> edge = edge_of(own, index, side);
            if (!edge) continue;
            for (const Edge& other :
                 std::ranges::equal_range(edges, std::pair(opposite(side), edge->line), {}, line_of)) {
                if (const std::optional<Portal> portal = portal_between(grid, *edge, other))
                    joined.portals.push_back(*portal);
            }
        }
    }
    joined.first_portal.push_back(static_cast<std::uint32_t>(joined.portals.size()));
    joined.tile = std::move(tile);
    return joined;
}

}  // namespace tactus::navigation
