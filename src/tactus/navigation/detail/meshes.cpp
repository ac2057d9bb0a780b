#include <tactus/assets/assets.hpp>
#include <tactus/core/log.hpp>
#include <tactus/core/workers.hpp>
#include <tactus/ecs/state_hash.hpp>
#include <tactus/navigation/detail/meshes.hpp>
#include <tactus/navigation/navigation.hpp>

namespace tactus::navigation {
namespace {

auto order_of(const NavSize& size) {
    return std::tuple(size.radius, size.height, size.max_slope, size.step_height, size.layers.is, size.layers.hits);
}

}  // namespace

Meshes::Meshes(World& world, const NavSettings& settings)
    : world_(world),
      settings_(settings),
      registry_(world.resource<physics::Registry>()),
      level_(world, registry_, [this](const Part& part, bool comes) {
          for (const auto& keeper : keepers_) keeper->note(part, comes);
      }) {
    world.add_to_snapshots([this] { return save(); });
    world.add_to_state_hash([this](const World&, Hasher& hasher) { add_to(hasher); });
    // A saved game holds no tiles, since it outlasts patches to the level. Its first tick gets finished meshes.
    registry_.on_game_loaded = [this] {
        for (const auto& keeper : keepers_) keeper->restore({});
    };
}

void Meshes::refresh() {
    const AccessScope::State scope = AccessScope::current();
    const bool alone = !scope.loop_writes && (!scope.access || scope.access->exclusive);
    const detail::BeyondWall for_the_engine;
    build_context_.workers = alone ? &world_.services().get<Workers>() : nullptr;
    if (alone) registry_.for_query();
    if (alone && level_.has_new_markings()) level_.take_in_markings();
    level_.take_in_bodies();
}

void Meshes::read_baked_tiles() {
    const Assets* assets = world_.services().find<Assets>();
    const Result<Bytes> bytes = assets ? assets->read(Navigation::baked_asset) : fail("there are no assets");
    if (!bytes) return;
    Result<BakedTiles> baked = BakedTiles::read({reinterpret_cast<const char*>(bytes->data()), bytes->size()});
    if (baked) build_context_.baked = std::move(*baked);
    if (!baked)
        world_.services().get<Log>().warning("{} is not used: {}", Navigation::baked_asset, baked.error().message);
}

Result<MeshKeeper*> Meshes::keeper_for(const NavSize& size) {
    const auto order_of_keeper = [](const auto& keeper) { return order_of(keeper->grid().size); };
    auto place = std::ranges::lower_bound(keepers_, order_of(size), {}, order_of_keeper);
    if (place == keepers_.end() || (*place)->grid().size != size) {
        if (keepers_.size() == settings_.most_meshes) {
            return fail("agents have over {} different sizes and layers; raise NavSettings::most_meshes",
                        settings_.most_meshes);
        }
        if (keepers_.empty()) read_baked_tiles();
        place = keepers_.insert(place, std::make_unique<MeshKeeper>(size, settings_, level_, build_context_));
    }
    return (*place)->check().transform([&] { return place->get(); });
}

Result<std::shared_ptr<const Mesh>> Meshes::find(const NavSize& size) {
    const std::scoped_lock lock(mutex_);
    refresh();
    return keeper_for(size.rounded()).transform([this](MeshKeeper* keeper) {
        return world_.in_tick() ? keeper->for_tick() : keeper->for_frame();
    });
}

std::shared_ptr<const Mesh> Meshes::require(const NavSize& size) {
    Result<std::shared_ptr<const Mesh>> mesh = find(size);
    if (!mesh) misuse("navigation: {}", mesh.error().message);
    return std::move(*mesh);
}

std::shared_ptr<const Mesh> Meshes::to_show(const NavSize& size) {
    const Result<std::shared_ptr<const Mesh>> mesh = find(size);
    if (mesh) return *mesh;
    if (!has_warned_) world_.services().get<Log>().warning("navigation: {}", mesh.error().message);
    has_warned_ = true;
    return nullptr;
}

std::vector<NavSize> Meshes::sizes() const {
    std::vector<NavSize> all;
    all.reserve(keepers_.size());
    for (const auto& keeper : keepers_) all.push_back(keeper->grid().size);
    return all;
}

std::size_t Meshes::pending_tiles() {
    const std::scoped_lock lock(mutex_);
    refresh();
    std::size_t count = 0;
    for (const auto& keeper : keepers_) count += keeper->pending().size();
    return count;
}

Result<> Meshes::bake(BakedTiles& tiles) {
    const std::scoped_lock lock(mutex_);
    refresh();
    if (keepers_.empty()) return fail("no navigation mesh has been asked for, so there is none to bake");
    for (const auto& keeper : keepers_) {
        if (Result<> fits = keeper->check(); !fits) return fits;
        const std::shared_ptr<const Mesh> mesh = keeper->finished();
        for (const std::uint32_t slot : mesh->layout().in_order()) {
            if (mesh->tile(slot)) tiles.add(keeper->grid().size, mesh->tile(slot));
        }
    }
    return {};
}

void Meshes::rebuild_slice() {
    const auto is_simulated = [](const auto& keeper) { return keeper->state().mesh != nullptr; };
    if (std::ranges::none_of(keepers_, is_simulated)) return;
    level_.take_in_markings();
    refresh();
    for (const auto& keeper : keepers_) {
        if (!is_simulated(keeper)) continue;
        if (const Result<> fits = keeper->check(); !fits) misuse("navigation: {}", fits.error().message);
        keeper->rebuild_slice();
    }
}

Restorer Meshes::save() {
    std::vector<std::pair<const MeshKeeper*, MeshKeeper::State>> states;
    states.reserve(keepers_.size());
    for (const auto& keeper : keepers_) states.emplace_back(keeper.get(), keeper->state());
    return [this, states = std::move(states)] {
        auto saved = states.begin();
        for (const auto& keeper : keepers_) {
            const bool was_there = saved != states.end() && saved->first == keeper.get();
            keeper->restore(was_there ? saved->second : MeshKeeper::State{});
            if (was_there) ++saved;
        }
        level_.expect_new_markings();
    };
}

void Meshes::add_to(Hasher& hasher) const {
    for (const auto& keeper : keepers_) {
        const auto& [mesh, cursor] = keeper->state();
        if (!mesh) continue;
        hasher.add(keeper->grid().size);
        hasher.add(mesh->digest());
        hasher.add(cursor);
    }
}

}  // namespace tactus::navigation
