// Meshes in the bytes of a state. The reader builds the tiles that are up to date from the level, so only pending ones
// are written.
#include <tactus/navigation/detail/meshes.hpp>
#include <tactus/physics/detail/checks.hpp>

namespace tactus::navigation {

struct Meshes::Portable {
    struct One {
        NavSize size;
        TileKey cursor;
        /// In the order of their keys. One with no digest is yet to be built for the first time.
        std::vector<Tile> pending;
        std::vector<PlacedLink> links;
        TACTUS_FIELDS(One, size, cursor, pending, links)
    };

    std::vector<One> meshes;
    TACTUS_FIELDS(Navigation, meshes)
};

Result<Meshes::Portable> Meshes::portable() {
    Portable state;
    if (keepers_.empty()) return state;
    level_.take_in_markings();
    refresh();
    for (const auto& keeper : keepers_) {
        const auto& [mesh, cursor] = keeper->state();
        if (!mesh) continue;
        if (const Result<> fits = keeper->check(); !fits) return std::unexpected(fits.error());
        Portable::One& one = state.meshes.emplace_back(keeper->grid().size, cursor);
        for (const TileKey key : keeper->pending())
            one.pending.push_back(mesh->tile(key) ? *mesh->tile(key) : Tile{key});
        one.links.assign(mesh->links().begin(), mesh->links().end());
    }
    return state;
}

Result<> Meshes::adopt(Portable state) {
    level_.expect_new_markings();
    if (!state.meshes.empty()) refresh();
    std::vector<std::pair<MeshKeeper*, MeshKeeper::State>> adopted;
    for (auto& [size, cursor, pending, links] : state.meshes) {
        const Grid grid(size.rounded());
        const auto is_placed = [](const PlacedLink& link) { return physics::sane(link.from); };
        if (size != grid.size || pending.size() > 2 * std::size_t{settings_.most_tiles} ||
            std::ranges::adjacent_find(pending, std::greater_equal(), &Tile::key) != pending.end() ||
            !std::ranges::all_of(pending, [&](const Tile& tile) { return tile.fits(grid); }) ||
            !std::ranges::all_of(links, is_placed)) {
            return fail("one of its navigation meshes is impossible");
        }
        const Result<MeshKeeper*> keeper = keeper_for(size);
        if (!keeper) return std::unexpected(keeper.error());
        if (std::ranges::contains(adopted, *keeper, [](const auto& one) { return one.first; }))
            return fail("it has two navigation meshes for one size");
        std::vector<Mesh::Change> changes;
        for (Tile& tile : pending) {
            const TileKey key = tile.key;
            changes.emplace_back(key,
                                 tile.digest == TileDigest{} ? nullptr : std::make_shared<const Tile>(std::move(tile)));
        }
        adopted.push_back(
            {*keeper, {std::make_shared<const Mesh>(*(*keeper)->finished(), changes, std::move(links)), cursor}});
    }
    for (const auto& keeper : keepers_) keeper->restore({});
    for (const auto& [keeper, kept] : adopted) keeper->restore(kept);
    return {};
}

StatePart state_part(Meshes* meshes) {
    using Portable = Meshes::Portable;
    return StatePart::of<Portable>(
        [meshes] { return meshes ? meshes->save() : [] {}; },
        [meshes] { return meshes ? meshes->portable() : Portable{}; },
        [meshes](Portable state) -> Result<> {
            if (meshes) return meshes->adopt(std::move(state));
            return state.meshes.empty() ? Result<>() : fail("it has navigation meshes, and this game has none");
        });
}

}  // namespace tactus::navigation
