/// tactus.hpp leaves this out, so that a game is free to have a Navigation of its own.
#pragma once

#include <filesystem>

#include <tactus/core/error.hpp>
#include <tactus/navigation/nav_agent.hpp>
#include <tactus/navigation/settings.hpp>

namespace tactus {

namespace navigation {
class Meshes;
}

/// The resource that has the navigation meshes. They are built from the colliders that are neither dynamic nor sensors.
class Navigation {
public:
    /// The asset whose tiles are taken in place of building them, where the level is still the same.
    static constexpr std::string_view baked_asset = "navigation.mesh";

    explicit Navigation(navigation::Meshes& meshes) : meshes_(meshes) {}

    /// Draws the meshes in use, their links, and the agents' paths.
    bool debug_draw = false;

    /// Any system may ask. The first call for a size builds its mesh, and so does the first in a new level. Smaller
    /// changes take a tick for every few tiles.
    NavMesh mesh(const NavSize& size = {}) const;
    /// How many tiles the meshes that ticks use are behind the level.
    std::size_t pending_tiles() const;
    /// How many tiles have been built, and not found ready. It differs from run to run, so it is not for ticks.
    std::size_t built_tiles() const;
    /// Writes the tiles of every size in use, beside those of other levels that the file has. Put it among the assets
    /// as `baked_asset`.
    Result<> bake(const std::filesystem::path& file) const;

private:
    navigation::Meshes& meshes_;
};

}  // namespace tactus
