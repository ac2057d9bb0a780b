#include <tactus/navigation/detail/tile.hpp>
#include <tactus/physics/detail/checks.hpp>

namespace tactus::navigation {

Vec2 Polygon::nearest(Vec2 point) const {
    const float z = std::clamp(point.y, front, back);
    const Vec2 ends = ends_at(z);
    if (point.x >= ends.x && point.x <= ends.y) return {point.x, z};
    const bool low = point.x < ends.x;
    if (low ? front_low == back_low : front_high == back_high) return {low ? front_low : front_high, z};
    const Vec2 from{low ? front_low : front_high, front}, along = Vec2{low ? back_low : back_high, back} - from;
    const float share = std::clamp(glm::dot(point - from, along) / squared(along), 0.0F, 1.0F);
    const float side_z = std::min(front + along.y * share, back);
    return {ends_at(side_z)[low ? 0 : 1], side_z};
}

float interpolate(const float* samples, int columns, int rows, Vec2 place) {
    // In this order NaN gives 0.
    place = glm::min(Vec2{std::max(0.0F, place.x), std::max(0.0F, place.y)}, Vec2{columns - 1, rows - 1});
    const glm::ivec2 first(place), next = glm::min(first + 1, {columns - 1, rows - 1});
    const Vec2 share = place - Vec2(first);
    const auto along = [&](int row) {
        const float from = samples[row * columns + first.x];
        return from + (samples[row * columns + next.x] - from) * share.x;
    };
    const float front = along(first.y);
    return front + (along(next.y) - front) * share.y;
}

bool Tile::fits(const Grid& grid) const {
    using physics::sane;
    const auto is_index = [](std::int32_t index) { return index >= -TileKey::furthest && index <= TileKey::furthest; };
    if (!is_index(key.x) || !is_index(key.z) || polygons.size() >> polygon_bits != 0) return false;
    const Vec2 low = grid.corner_of(key), high = grid.corner_of({key.z + 1, key.x + 1});
    const auto is_edge = [&](float from, float to) { return from >= low.x && from <= to && to <= high.x; };
    const auto is_valid = [&](const Polygon& one) {
        const std::uint64_t samples = std::uint64_t{one.columns} * one.rows;
        return one.front >= low.y && one.back - one.front > grid.cell / 4 && one.back <= high.y &&
               is_edge(one.front_low, one.front_high) && is_edge(one.back_low, one.back_high) && one.cost >= 1 &&
               sane(one.cost) && sane(one.bottom) && sane(one.top) && one.bottom <= one.top &&
               sane(at_height(one.origin, 0)) && sane(at_height(one.density, 0)) &&
               (one.columns == 0 || (samples != 0 && one.first_height + samples <= heights.size()));
    };
    return std::ranges::all_of(polygons, is_valid) &&
           std::ranges::all_of(heights, [](float height) { return sane(height); });
}

}  // namespace tactus::navigation
