#include <tactus/ecs/state_hash.hpp>
#include <tactus/navigation/detail/islands.hpp>
#include <tactus/navigation/detail/nearest.hpp>
#include <tactus/navigation/detail/search.hpp>

namespace tactus::navigation {
namespace {

std::uint64_t share_of_digest(const Tile* tile) {
    return tile ? scramble(scramble(tile->key.bits() + tile->digest.fixed) + tile->digest.movable) : 0;
}

/// By Side.
std::array<TileKey, 4> neighbours_of(TileKey key) {
    return {{{key.z - 1, key.x}, {key.z + 1, key.x}, {key.z, key.x - 1}, {key.z, key.x + 1}}};
}

PolygonRef polygon_left(const Crossing& crossing) { return crossing.from.polygon; }

}  // namespace

Mesh::Mesh(const Grid& grid)
    : grid_(grid), layout_(std::make_shared<TileLayout>()), searches_(std::make_shared<SearchPool>()) {}

Mesh::~Mesh() = default;

Mesh::Mesh(const Mesh& earlier, std::span<const Change> changes, std::vector<PlacedLink> links)
    : grid_(earlier.grid_),
      layout_(earlier.layout_),
      slots_(earlier.slots_),
      tiles_digest_(earlier.tiles_digest_),
      links_(std::move(links)),
      searches_(earlier.searches_) {
    apply(changes);
    // Slots that have been left empty are given up once they are most of them.
    const auto empty = static_cast<std::size_t>(std::ranges::count(slots_, nullptr, &Slot::joined));
    if (2 * empty > slots_.size() + 64) {
        std::vector<Change> all;
        for (const Slot& slot : slots_) {
            if (slot.joined) all.emplace_back(slot.joined->tile->key, slot.joined->tile);
        }
        layout_ = std::make_shared<TileLayout>();
        slots_.clear();
        tiles_digest_ = 0;
        apply(all);
    }
    for (Slot& slot : slots_) {
        slot.first_number = polygon_count_;
        slot.has_links = false;
        polygon_count_ += slot.count;
    }
    place_links();
}

const std::shared_ptr<const Tile>& Mesh::tile(std::uint32_t slot) const {
    static const std::shared_ptr<const Tile> none;
    return slot < slots_.size() && slots_[slot].joined ? slots_[slot].joined->tile : none;
}

void Mesh::apply(std::span<const Change> changes) {
    std::vector<TileKey> added;
    for (const auto& [key, fresh] : changes) {
        if (fresh && layout_->find(key) == TileLayout::no_slot) added.push_back(key);
    }
    if (!added.empty()) layout_ = std::make_shared<TileLayout>(*layout_, added);
    slots_.resize(layout_->size());

    std::vector<std::uint32_t> stale;
    for (const auto& [key, fresh] : changes) {
        const std::uint32_t slot = layout_->find(key);
        if (slot == TileLayout::no_slot) continue;
        tiles_digest_ += share_of_digest(fresh.get()) - share_of_digest(tile(slot).get());
        slots_[slot] = {.joined = fresh ? std::make_shared<JoinedTile>(fresh) : nullptr};
        stale.push_back(slot);
        for (const TileKey next : neighbours_of(key)) stale.push_back(layout_->find(next));
    }
    std::ranges::sort(stale);
    stale.erase(std::ranges::unique(stale).begin(), stale.end());

    for (const std::uint32_t slot : stale) {
        if (!tile(slot)) continue;
        std::array<PlacedTile, 4> neighbours;
        std::ranges::transform(neighbours_of(layout_->key(slot)), neighbours.begin(),
                               [this](TileKey key) { return PlacedTile{tile(key).get(), layout_->find(key)}; });
        const auto joined = std::make_shared<const JoinedTile>(join(grid_, tile(slot), slot, neighbours));
        slots_[slot] = {.polygons = joined->tile->polygons.data(),
                        .first_portal = joined->first_portal.data(),
                        .portals = joined->portals.data(),
                        .count = static_cast<std::uint32_t>(joined->tile->polygons.size()),
                        .joined = joined};
    }
}

void Mesh::place_links() {
    for (const auto& [entity, start, link] : links_) {
        Hasher hasher;
        hasher.add(start);
        hasher.add(link);
        links_digest_ += hasher.digest();
        const Spot from = nearest(*this, start, grid_.size.height), to = nearest(*this, link.to, grid_.size.height);
        if (!from || !to) continue;
        const auto add = [&](Spot one, Spot other) {
            const float cost = glm::distance(one.point, other.point) * link.cost;
            crossings_[0].push_back({one, other, cost, link.move, entity});
            crossings_[1].push_back({other, one, cost, link.move, entity});
            slots_[slot_of(one.polygon)].has_links = slots_[slot_of(other.polygon)].has_links = true;
        };
        add(from, to);
        if (link.both_ways) add(to, from);
    }
    for (std::vector<Crossing>& list : crossings_) std::ranges::stable_sort(list, {}, polygon_left);
}

std::span<const Crossing> Mesh::find_crossings(PolygonRef ref, bool reversed) const {
    return std::ranges::equal_range(crossings_[reversed ? 1 : 0], ref, {}, polygon_left);
}

const Islands& Mesh::islands() const {
    if (has_islands_.load(std::memory_order_acquire)) return *islands_;
    const std::scoped_lock lock(islands_mutex_);
    if (!islands_) islands_ = std::make_unique<const Islands>(*this);
    has_islands_.store(true, std::memory_order_release);
    return *islands_;
}

}  // namespace tactus::navigation
