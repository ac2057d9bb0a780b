#include <tactus/navigation/detail/nearest.hpp>

namespace tactus::navigation {
namespace {

class NearestSpot {
public:
    NearestSpot(const Mesh& mesh, Vec3 point, float within)
        : mesh_(mesh),
          point_(flat(point)),
          lowest_(point.y - mesh.grid().size.height / 2),
          highest_(point.y + mesh.grid().size.step_height),
          limit_(within * within + std::numeric_limits<float>::min()) {}

    const Spot& spot() const { return spot_; }
    /// No spot that is this far off, or further, can be nearer.
    bool excludes(float distance) const { return distance * distance >= limit_; }

    /// The one whose box is nearest goes first, and then rules out most of the others.
    template <class RefAt>
    void offer(std::size_t count, RefAt ref_at) {
        constexpr std::size_t batch = 64;
        std::array<float, batch> distances;
        for (std::size_t first = 0; first < count && limit_ > 0; first += batch) {
            const std::size_t size = std::min(batch, count - first);
            float least = limit_;
            std::size_t best = 0;
            for (std::size_t i = 0; i < size; ++i) {
                distances[i] = distance_to_box(mesh_.polygon(ref_at(first + i)));
                best = distances[i] < least ? i : best;
                least = std::min(least, distances[i]);
            }
            if (least < limit_) measure(ref_at(first + best));
            for (std::size_t i = 0; i < size && least < limit_; ++i) {
                if (distances[i] < limit_ && i != best) measure(ref_at(first + i));
            }
        }
    }

    void offer_tile(std::uint32_t slot) {
        if (slot == TileLayout::no_slot) return;
        offer(mesh_.polygons_in(slot),
              [slot](std::size_t index) { return slot << Tile::polygon_bits | static_cast<PolygonRef>(index); });
    }

    bool could_be_in(TileKey key) const {
        const Vec2 corner = mesh_.grid().corner_of(key);
        return squared(gap(corner, corner + mesh_.grid().tile)) < limit_;
    }

private:
    /// Squared, as all distances here are.
    float distance_to_box(const Polygon& polygon) const {
        const float above = gap(polygon.bottom, polygon.top);
        return squared(gap(Vec2{polygon.low_x(), polygon.front}, Vec2{polygon.high_x(), polygon.back})) + above * above;
    }

    void measure(PolygonRef ref) {
        const Spot spot = mesh_.spot(ref, mesh_.polygon(ref).nearest(point_));
        const float height = gap(spot.point.y, spot.point.y),
                    distance = squared(flat(spot.point) - point_) + height * height;
        if (distance >= limit_) return;
        limit_ = distance;
        spot_ = spot;
    }

    Vec2 gap(Vec2 low, Vec2 high) const { return glm::min(glm::max(point_, low), high) - point_; }
    float gap(float bottom, float top) const {
        return std::max(bottom, lowest_) - std::min(std::max(bottom, lowest_), std::min(top, highest_));
    }

    const Mesh& mesh_;
    Vec2 point_;
    float lowest_, highest_;
    /// The square of the distance to beat.
    float limit_;
    Spot spot_;
};

}  // namespace

Spot nearest(const Mesh& mesh, Vec3 point, float within) {
    const TileLayout& layout = mesh.layout();
    const TileKey home = mesh.grid().key_at(flat(point));
    NearestSpot found(mesh, point, std::min(within, any_distance));
    found.offer_tile(layout.find(home));
    constexpr int rings = 3;
    for (int ring = 1; ring <= rings + 1; ++ring) {
        if (found.excludes(static_cast<float>(ring - 1) * mesh.grid().tile)) return found.spot();
        if (ring > rings) break;
        TileRange{{home.z - ring, home.x - ring}, {home.z + ring, home.x + ring}}.each([&](TileKey key) {
            const bool on_ring = std::max(std::abs(key.x - home.x), std::abs(key.z - home.z)) == ring;
            if (on_ring && found.could_be_in(key)) found.offer_tile(layout.find(key));
        });
    }
    for (const std::uint32_t slot : layout.in_order()) {
        if (found.could_be_in(layout.key(slot))) found.offer_tile(slot);
    }
    return found.spot();
}

Spot nearest_among(const Mesh& mesh, std::span<const PolygonRef> polygons, Vec3 point) {
    NearestSpot found(mesh, point, any_distance);
    found.offer(polygons.size(), [polygons](std::size_t index) { return polygons[index]; });
    return found.spot();
}

bool is_at(const Mesh& mesh, Vec3 spot, Vec3 goal) {
    const Grid& grid = mesh.grid();
    // In the corner of a room, the mesh is a diagonal away.
    const float reach = 1.5F * (grid.size.radius + 2 * grid.cell);
    return squared(flat(goal - spot)) <= reach * reach && goal.y - spot.y <= grid.size.height &&
           spot.y - goal.y <= grid.size.height / 2;
}

}  // namespace tactus::navigation
