#include <tactus/frame/random.hpp>
#include <tactus/navigation/detail/islands.hpp>

namespace tactus::navigation {
namespace {

/// The index at which a draw falls among running sums.
std::size_t pick(Random& random, std::span<const float> sums) {
    const auto found = std::ranges::upper_bound(sums, random.between(0, sums.back()));
    return std::min(static_cast<std::size_t>(found - sums.begin()), sums.size() - 1);
}

Vec2 point_in(Random& random, const Polygon& polygon) {
    const float front = polygon.front_high - polygon.front_low, back = polygon.back_high - polygon.back_low;
    // A trapezoid is two triangles, and in each the width falls to nothing.
    const bool in_front_one = random.between(0, front + back) < front;
    const float depth = std::sqrt(random.between(0, 1)) * (polygon.back - polygon.front);
    const float z = in_front_one ? polygon.back - depth : polygon.front + depth;
    const Vec2 ends = polygon.ends_at(z);
    return {random.between(ends.x, ends.y), z};
}

}  // namespace

Islands::Islands(const Mesh& mesh) : mesh_(mesh), island_of_(mesh.polygon_count(), ~0U) {
    const auto take = [&](PolygonRef polygon) {
        std::uint32_t& island = island_of_[mesh.number(polygon)];
        if (island != ~0U) return;
        island = static_cast<std::uint32_t>(first_.size() - 1);
        polygons_.push_back(polygon);
    };
    mesh.each_polygon([&](PolygonRef seed) {
        if (of(seed) != ~0U) return;
        first_.push_back(static_cast<std::uint32_t>(polygons_.size()));
        take(seed);
        double area = 0;
        for (std::size_t next = first_.back(); next < polygons_.size(); ++next) {
            const PolygonRef polygon = polygons_[next];
            area += double{mesh.polygon(polygon).area()};
            areas_.push_back(static_cast<float>(area));
            for (const Portal& portal : mesh.portals(polygon)) take(portal.to);
            for (const bool reversed : {false, true}) {
                for (const Crossing& crossing : mesh.crossings(polygon, reversed)) take(crossing.to.polygon);
            }
        }
    });
    first_.push_back(static_cast<std::uint32_t>(polygons_.size()));
}

Spot Islands::random_spot(Random& random, const Spot& from, float within) const {
    constexpr int tries = 64;
    const std::uint32_t island = of(from.polygon);
    const std::span<const PolygonRef> all = polygons(island);
    const std::span<const float> areas = std::span(areas_).subspan(first_[island], all.size());
    const auto is_near = [&](const Spot& spot) { return glm::distance(spot.point, from.point) <= within; };
    for (int i = 0; i < tries && 16 * within * within > areas.back(); ++i) {
        const PolygonRef polygon = all[pick(random, areas)];
        if (const Spot spot = mesh_.spot(polygon, point_in(random, mesh_.polygon(polygon))); is_near(spot)) return spot;
    }

    // The circle is a small part of the island, so it draws from where polygons' boxes and the circle's overlap.
    struct Overlap {
        PolygonRef polygon;
        Vec2 low, high;
    };
    std::vector<Overlap> overlaps;
    std::vector<float> sums;
    const auto consider = [&](PolygonRef ref) {
        const Polygon& polygon = mesh_.polygon(ref);
        const Vec2 low = glm::max(flat(from.point) - within, Vec2{polygon.low_x(), polygon.front});
        const Vec2 high = glm::min(flat(from.point) + within, Vec2{polygon.high_x(), polygon.back});
        const bool in_height = polygon.bottom <= from.point.y + within && polygon.top >= from.point.y - within;
        if (of(ref) != island || !in_height || low.x >= high.x || low.y >= high.y) return;
        overlaps.push_back({ref, low, high});
        sums.push_back((sums.empty() ? 0 : sums.back()) + (high.x - low.x) * (high.y - low.y));
    };
    const TileRange range = mesh_.grid().range_of({from.point, from.point}, within);
    if (range.count() > all.size()) {
        std::ranges::for_each(all, consider);
    } else {
        range.each([&](TileKey key) {
            if (mesh_.tile(key)) mesh_.each_polygon_in(mesh_.layout().find(key), consider);
        });
    }
    for (int i = 0; i < tries && !sums.empty(); ++i) {
        const auto& [polygon, low, high] = overlaps[pick(random, sums)];
        const Vec2 point{random.between(low.x, high.x), random.between(low.y, high.y)};
        if (const Spot spot = mesh_.spot(polygon, point); mesh_.polygon(polygon).contains(point) && is_near(spot))
            return spot;
    }
    return from;
}

}  // namespace tactus::navigation
