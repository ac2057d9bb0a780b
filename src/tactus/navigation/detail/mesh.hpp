#pragma once

#include <atomic>
#include <mutex>

#include <tactus/navigation/detail/portals.hpp>
#include <tactus/navigation/detail/tile_layout.hpp>
#include <tactus/navigation/markings.hpp>

namespace tactus::navigation {

class Islands;
class SearchPool;

/// A point on a mesh.
struct Spot {
    PolygonRef polygon = no_polygon;
    Vec3 point{0};

    explicit operator bool() const { return polygon != no_polygon; }
};

/// A NavLink in the world.
struct PlacedLink {
    Entity entity;
    Vec3 from{0};
    NavLink link;
    TACTUS_FIELDS(PlacedLink, entity, from, link)

    friend bool operator==(const PlacedLink&, const PlacedLink&) = default;
};

/// One way over a link.
struct Crossing {
    Spot from, to;
    /// Of the whole of it.
    float cost;
    NavMove move;
    Entity entity;
};

/// The tiles and links for one size of agent. It never changes, and shares all that it can with the one it came from.
class Mesh {
public:
    /// A null tile takes the one at its key away.
    using Change = std::pair<TileKey, std::shared_ptr<const Tile>>;

    /// An empty one.
    explicit Mesh(const Grid& grid);
    /// No two changes have one key.
    Mesh(const Mesh& earlier, std::span<const Change> changes, std::vector<PlacedLink> links);
    ~Mesh();

    const Grid& grid() const { return grid_; }
    /// Of its tiles and links, however it came by them.
    std::uint64_t digest() const { return tiles_digest_ + links_digest_; }
    const TileLayout& layout() const { return *layout_; }
    /// Null for a slot that is empty.
    const std::shared_ptr<const Tile>& tile(std::uint32_t slot) const;
    const std::shared_ptr<const Tile>& tile(TileKey key) const { return tile(layout_->find(key)); }
    std::span<const PlacedLink> links() const { return links_; }

    std::uint32_t polygon_count() const { return polygon_count_; }
    /// Counts the polygons from 0, with no gaps.
    std::uint32_t number(PolygonRef ref) const { return slots_[slot_of(ref)].first_number + index_of(ref); }
    const Polygon& polygon(PolygonRef ref) const { return slots_[slot_of(ref)].polygons[index_of(ref)]; }
    std::span<const Portal> portals(PolygonRef ref) const {
        const Slot& slot = slots_[slot_of(ref)];
        return {slot.portals + slot.first_portal[index_of(ref)], slot.portals + slot.first_portal[index_of(ref) + 1]};
    }
    /// Those that start there. The reversed ones end there, and have their two ends swapped.
    std::span<const Crossing> crossings(PolygonRef ref, bool reversed = false) const {
        return slots_[slot_of(ref)].has_links ? find_crossings(ref, reversed) : std::span<const Crossing>();
    }
    bool has_links_near(PolygonRef ref) const { return slots_[slot_of(ref)].has_links; }
    Spot spot(PolygonRef ref, Vec2 point) const {
        const Polygon& one = polygon(ref);
        return {ref, at_height(point,
                               one.columns == 0 ? one.top : slots_[slot_of(ref)].joined->tile->height_at(one, point))};
    }
    std::uint32_t polygons_in(std::uint32_t slot) const { return slots_[slot].count; }
    template <class Visit>
    void each_polygon_in(std::uint32_t slot, Visit visit) const {
        for (std::uint32_t index = 0; index < slots_[slot].count; ++index) visit(slot << Tile::polygon_bits | index);
    }
    template <class Visit>
    void each_polygon(Visit visit) const {
        for (const std::uint32_t slot : layout_->in_order()) each_polygon_in(slot, visit);
    }

    /// The first call finds them.
    const Islands& islands() const;
    SearchPool& searches() const { return *searches_; }

private:
    /// The pointers lead into `joined`, and save a step.
    struct Slot {
        const Polygon* polygons = nullptr;
        const std::uint32_t* first_portal = nullptr;
        const Portal* portals = nullptr;
        std::uint32_t first_number = 0, count = 0;
        bool has_links = false;
        std::shared_ptr<const JoinedTile> joined;
    };

    void apply(std::span<const Change> changes);
    void place_links();
    std::span<const Crossing> find_crossings(PolygonRef ref, bool reversed) const;

    Grid grid_;
    std::shared_ptr<const TileLayout> layout_;
    std::vector<Slot> slots_;
    std::uint32_t polygon_count_ = 0;
    std::uint64_t tiles_digest_ = 0, links_digest_ = 0;
    std::vector<PlacedLink> links_;
    /// Forwards and reversed, each by the polygon that they leave.
    std::array<std::vector<Crossing>, 2> crossings_;
    std::shared_ptr<SearchPool> searches_;

    mutable std::mutex islands_mutex_;
    mutable std::unique_ptr<const Islands> islands_;
    mutable std::atomic<bool> has_islands_ = false;
};

}  // namespace tactus::navigation
