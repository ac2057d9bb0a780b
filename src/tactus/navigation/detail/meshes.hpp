#pragma once

#include <tactus/navigation/detail/mesh_keeper.hpp>

namespace tactus::navigation {

/// The resource that keeps a mesh for each size in step with the level. Until one is asked for, it does next to
/// nothing.
class Meshes {
public:
    Meshes(World& world, const NavSettings& settings);

    /// Any system may call it. In a tick, the mesh becomes part of the simulation.
    Result<std::shared_ptr<const Mesh>> find(const NavSize& size);
    /// The same, with Misuse for an error.
    std::shared_ptr<const Mesh> require(const NavSize& size);
    /// The same, with null and one line in the log.
    std::shared_ptr<const Mesh> to_show(const NavSize& size);
    /// Those that have been asked for.
    std::vector<NavSize> sizes() const;
    std::size_t pending_tiles();
    std::size_t built_tiles() const { return build_context_.built; }
    Result<> bake(BakedTiles& tiles);

    /// Takes in areas and links that have been written to or moved.
    void refresh_markings() { level_.take_in_markings(); }
    void rebuild_slice();

    static constexpr bool transient = true;

private:
    friend StatePart state_part(Meshes* meshes);
    struct Portable;

    void refresh();
    void read_baked_tiles();
    Result<MeshKeeper*> keeper_for(const NavSize& size);
    Restorer save();
    void add_to(Hasher& hasher) const;

    // meshes_bytes.cpp
    Result<Portable> portable();
    Result<> adopt(Portable state);

    World& world_;
    NavSettings settings_;
    physics::Registry& registry_;
    Level level_;
    BuildContext build_context_;
    std::mutex mutex_;
    bool has_warned_ = false;
    /// In the order of their sizes. None is ever removed.
    std::vector<std::unique_ptr<MeshKeeper>> keepers_;
};

/// A page that leaves physics out has no meshes, and its states are those of a game that uses none.
StatePart state_part(Meshes* meshes);

}  // namespace tactus::navigation
