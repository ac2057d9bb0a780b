#pragma once

#include <string_view>

#include <tactus/frame/plugin.hpp>

namespace tactus {

namespace entries {
/// A hook of the tick: it takes in the areas and the links.
inline constexpr std::string_view nav_mesh_refresh = "nav_mesh_refresh";
/// In the tick, after the game's own entries and before physics: it rebuilds tiles, and then moves the agents.
inline constexpr std::string_view nav_agents_walk = "nav_agents_walk";
/// In Mutate.
inline constexpr std::string_view nav_debug_draw = "nav_debug_draw";
}  // namespace entries

/// Navigation meshes, NavAgent and the Navigation resource. It needs the PhysicsPlugin.
class NavigationPlugin final : public Plugin {
public:
    void install(World& world) override;
};

}  // namespace tactus
