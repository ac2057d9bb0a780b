#pragma once

#include <set>

#include <tactus/navigation/detail/baked_tiles.hpp>
#include <tactus/navigation/detail/level.hpp>
#include <tactus/navigation/detail/tile_builder.hpp>
#include <tactus/navigation/settings.hpp>

namespace tactus::navigation {

/// What building tiles takes, for all sizes.
struct BuildContext {
    /// Null where the caller is one of several systems that run together.
    Workers* workers = nullptr;
    BakedTiles baked;
    std::vector<TileBuilder> builders;
    std::atomic<std::size_t> built = 0;
};

/// The mesh for one size of agent, and the parts that each of its tiles should be built from.
///
/// A tile is pending while its digest differs from that of its parts. So the work that is left follows from the mesh
/// and the level, and a restore needs only the mesh back.
class MeshKeeper {
public:
    /// What ticks have made of it.
    struct State {
        /// Null until one has used it.
        std::shared_ptr<const Mesh> mesh;
        /// Slices go round the pending tiles from here, so that one which changes in every tick holds up no others.
        TileKey cursor;
    };

    MeshKeeper(const NavSize& rounded_size, const NavSettings& settings, const Level& level,
               BuildContext& build_context);

    const Grid& grid() const { return grid_; }
    /// As Level::Listener.
    void note(const Part& part, bool comes);
    /// Fails if the level has too many tiles. The calls that build need it to pass.
    Result<> check();

    const State& state() const { return state_; }
    void restore(State state);
    const std::set<TileKey>& pending() const { return pending_; }

    /// It is brought up to date at once if it is the first, or if the level is mostly another.
    std::shared_ptr<const Mesh> for_tick();
    /// The same, but it leaves the state as it is.
    std::shared_ptr<const Mesh> for_frame();
    /// With every tile up to date.
    std::shared_ptr<const Mesh> finished();
    void rebuild_slice();

private:
    struct Sources {
        TileDigest digest;
        std::vector<const Part*> parts;
    };

    bool is_current() const;
    TileDigest wanted(TileKey key) const;
    /// Puts it among the pending ones, or takes it out.
    void review(TileKey key);
    std::vector<PlacedLink> wanted_links() const;
    std::shared_ptr<const Mesh> rebuild(const Mesh& mesh, std::span<const TileKey> keys);

    Grid grid_;
    const NavSettings& settings_;
    const Level& level_;
    BuildContext& build_context_;

    std::map<TileKey, Sources> sources_;
    /// The sources are then empty.
    bool too_large_ = false;
    /// Rises with each change to the level's parts.
    std::uint64_t version_ = 1, checked_version_ = 0;

    State state_;
    /// The second has those whose fixed parts differ.
    std::set<TileKey> pending_, replaced_;
    /// Of the level's links, when the state's mesh was last found to have them.
    std::uint64_t links_version_ = 0;

    /// The latest finished mesh, and the versions of the parts and the links that it is of.
    std::shared_ptr<const Mesh> finished_;
    std::pair<std::uint64_t, std::uint64_t> finished_versions_;
};

}  // namespace tactus::navigation
